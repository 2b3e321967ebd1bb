import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isBusy, runInProcess } from "./in_process.ts";
import { test } from "./tools.ts";

export const REPOSITORY = resolve(import.meta.dirname, "../..");
export const FIXTURES = join(REPOSITORY, "fixtures");

// A call of lc in process hides this environment for as long as it lasts.
const LC_BIN = Deno.env.get("LC_BIN");

/** The `lc` under test: a compiled binary, or the launcher that `deno task test` makes. */
export function lcPath() {
  const binary = LC_BIN ?? Deno.env.get("LC_BIN");
  assert.ok(binary, "Run the tests with `deno task test`, or set LC_BIN to a compiled lc");
  return resolve(REPOSITORY, binary);
}

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** A throwaway folder with a home of its own, and `lc` on its PATH. */
export class Project {
  /** With `endToEnd`, each call of `lc` starts the program. So does one that overlaps another. */
  constructor({ endToEnd = true } = {}) {
    this.endToEnd = endToEnd || Boolean(Deno.env.get("LC_END_TO_END"));
    this.scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "lc-test-" }));
    this.root = join(this.scratch, "a project");
    for (const folder of ["a project", "home", "bin"]) Deno.mkdirSync(join(this.scratch, folder));
    Deno.symlinkSync(lcPath(), join(this.scratch, "bin/lc"));
    const realHome = Deno.env.get("HOME");
    this.env = {
      PATH: `${this.scratch}/bin:${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
      HOME: join(this.scratch, "home"),
      NO_COLOR: "1",
      // Whatever plug-ins this machine has would take half of each run of pytest.
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
      // Go would otherwise compile its library anew in each test's home.
      GOCACHE: join(dirname(this.scratch), `lc-tests-go-cache-${Deno.uid()}`),
      // Toolchain managers find their installed programs through these.
      PYENV_ROOT: Deno.env.get("PYENV_ROOT") ?? `${realHome}/.pyenv`,
      RUSTUP_HOME: Deno.env.get("RUSTUP_HOME") ?? `${realHome}/.rustup`,
      GIT_AUTHOR_NAME: "test",
      GIT_AUTHOR_EMAIL: "test@example.invalid",
      GIT_COMMITTER_NAME: "test",
      GIT_COMMITTER_EMAIL: "test@example.invalid",
    };
  }

  path(path) {
    return resolve(this.root, path);
  }

  spawn([program, ...args], { cwd = ".", env = {}, stdin = "null" } = {}) {
    const options = { args, cwd: this.path(cwd), clearEnv: true, env: { ...this.env, ...env } };
    return new Deno.Command(program, { ...options, stdin, stdout: "piped", stderr: "piped" }).spawn();
  }

  /** Gives `{ code, stdout, stderr, all }`. */
  async run(argv, { stdin, ...options } = {}) {
    const child = this.spawn(argv, { ...options, stdin: stdin === undefined ? "null" : "piped" });
    const fed = stdin !== undefined && new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ code, ...bytes }] = await Promise.all([child.output(), fed]);
    const [stdout, stderr] = [bytes.stdout, bytes.stderr].map((part) => new TextDecoder().decode(part));
    return { code, stdout, stderr, all: stdout + stderr };
  }

  /** Runs a shell line that has to succeed, and gives its output. */
  async sh(line, options) {
    const done = await this.run(["/bin/sh", "-c", line], options);
    assert.equal(done.code, 0, `${line}\n${done.all}`);
    return done.stdout.trim();
  }

  /** `p.lc("gate", "--strict", { exits: 1, cwd, env, stdin, endToEnd })`: checks the exit code, by default 0. */
  async lc(...args) {
    const { exits = 0, endToEnd, cwd = ".", env, stdin } = typeof args.at(-1) === "object" ? args.pop() : {};
    const done = this.endToEnd || endToEnd || isBusy()
      ? await this.run([lcPath(), ...args], { cwd, env, stdin })
      : await runInProcess(args, { cwd: this.path(cwd), env: { ...this.env, ...env }, stdin });
    assert.ok([exits].flat().includes(done.code), `lc ${args.join(" ")} exited ${done.code}:\n${done.all}`);
    return done;
  }

  /** The same with `--json`, parsed. */
  async json(...args) {
    const options = typeof args.at(-1) === "object" ? args.pop() : {};
    const at = args.includes("--") ? args.indexOf("--") : args.length;
    return JSON.parse((await this.lc(...args.toSpliced(at, 0, "--json"), options)).stdout);
  }

  /** Commits everything, in a new repository if need be, and gives the commit. */
  commit() {
    const init = this.exists(".git") ? "" : "git init -q -b main && ";
    return this.sh(`${init}git add -A && git commit -q --allow-empty -m work && git rev-parse HEAD`);
  }

  exists(path) {
    return existsSync(this.path(path));
  }

  read(path) {
    return Deno.readTextFileSync(this.path(path));
  }

  rows(path) {
    return this.read(path).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }

  write(path, content, options) {
    Deno.mkdirSync(dirname(this.path(path)), { recursive: true });
    Deno.writeFileSync(
      this.path(path),
      typeof content === "string" ? new TextEncoder().encode(content) : content,
      options,
    );
  }

  writeAll(files) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  script(path, lines) {
    this.write(path, `#!/bin/sh\n${lines}\n`, { mode: 0o755 });
  }

  /** Puts a shell script first on the project's PATH. */
  stub(program, lines) {
    this.script(`../bin/${program}`, lines);
  }

  append(path, text) {
    this.write(path, text, { append: true });
  }

  replace(path, old, replacement) {
    const text = this.read(path);
    assert.ok(text.includes(old), `${path} lacks ${old}`);
    this.write(path, text.replaceAll(old, () => replacement));
  }

  remove(path) {
    Deno.removeSync(this.path(path), { recursive: true });
  }

  /** Copies a folder of `fixtures/` into the project. */
  copyFixture(name, to = ".") {
    cpSync(join(FIXTURES, name), this.path(to), { recursive: true });
  }
}

/** A test that gets a fresh project, and Deno's context. The options are those of `test`, and `endToEnd`. */
export function projectTest(name, body, { endToEnd = false, ...options } = {}) {
  test(name, async (context) => {
    const project = new Project({ endToEnd });
    try {
      await body(project, context);
    } finally {
      Deno.removeSync(project.scratch, { recursive: true });
    }
  }, options);
}
