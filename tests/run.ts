// `deno task test [FILE or FOLDER...]`. Each test file gets a process of its own, since tests that call lc in
// process change its working directory and environment. The CLI is bundled first, since a bundle loads faster.
import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Io } from "../cli/io.ts";
import { bundle, editChunks, PROJECT, runBuildTool } from "../cli/release/build.ts";
import { parseJunit } from "../lib/junit.ts";
import { findProgram, runTool } from "../lib/system/programs.ts";

const io = new Io([]);
const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "lc-tests-" }));

/** At each start Deno reads every chunk that it can see being imported, which takes a third of a short call. */
function hideImports(chunks) {
  editChunks(chunks, (code) => code.replace(/\bimport\(("\.\/[^"]+\.js")\)/g, "import(String($1))"));
}

/** A program that runs the bundle of a release. */
async function launcher() {
  const main = await bundle(join(folder, "program"));
  hideImports(dirname(main));
  const deno = `DENO_DIR='${folder}/deno' DENO_NO_UPDATE_CHECK=1 exec '${Deno.execPath()}'`;
  const script = `#!/bin/sh\n${deno} run -A --no-config --no-lock '${main}' "$@"\n`;
  Deno.writeTextFileSync(join(folder, "lc"), script, { mode: 0o755 });
  return join(folder, "lc");
}

/** What the calls in process import. It is not minified, so that a stack trace can be read. */
async function cliModule() {
  const chunks = join(folder, "module");
  await runBuildTool([Deno.execPath(), "bundle", "--quiet", "--code-splitting", "--outdir", chunks, "cli/run.ts"]);
  hideImports(chunks);
  return pathToFileURL(join(chunks, "run.js")).href;
}

/** A version manager's shim takes as long as Python itself, so the real one goes first. */
async function pathWithPython() {
  const real = findProgram("python3") && await runTool("python3", ["-c", "import sys; print(sys.executable)"]);
  const isShim = real && real.stdout.trim() !== findProgram("python3");
  return [...isShim ? [dirname(real.stdout.trim())] : [], Deno.env.get("PATH")].join(":");
}

function testFiles(path) {
  if (!statSync(join(PROJECT, path)).isDirectory()) return [path];
  return readdirSync(join(PROJECT, path), { recursive: true }).filter((name) => name.endsWith("_test.ts"))
    .map((name) => join(path, name));
}

Deno.env.set("PATH", `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`);
const binary = Deno.env.get("LC_BIN");
const env = {
  // A binary that is given is what the tests are about, so none calls the source in its place.
  ...binary ? { LC_END_TO_END: "1" } : { LC_BIN: await launcher(), LC_MODULE: await cliModule() },
  PATH: await pathWithPython(),
  XDG_STATE_HOME: join(folder, "state"),
};
const flagsFrom = Deno.args.findIndex((word) => word.startsWith("-"));
const [paths, flags] = flagsFrom < 0 ? [Deno.args, []] : [Deno.args.slice(0, flagsFrom), Deno.args.slice(flagsFrom)];
// The long files go first, so that no core waits at the end.
const files = (paths.length > 0 ? paths : ["tests", "mod.ts"]).flatMap(testFiles)
  .sort((a, b) => statSync(join(PROJECT, b)).size - statSync(join(PROJECT, a)).size);

const totals = { passed: 0, failed: 0, skipped: [] };
const queue = files.entries();
async function work() {
  for (const [at, file] of queue) {
    const report = join(folder, `${at}.xml`);
    const began = performance.now();
    const args = [
      "test",
      "-A",
      "--no-check",
      "--junit-path",
      report,
      ...file === "mod.ts" ? ["--doc"] : [],
      ...flags,
      file,
    ];
    const { exit, stdout, stderr } = await runTool("deno", args, { cwd: PROJECT, env });
    const cases = statSync(report, { throwIfNoEntry: false })?.size
      ? parseJunit(Deno.readTextFileSync(report), report).cases
      : [];
    const { passed = [], skipped = [] } = Object.groupBy(cases, ({ outcome }) => outcome);
    totals.passed += passed.length;
    totals.failed += exit === 0 ? 0 : Math.max(1, cases.length - passed.length - skipped.length);
    // A test that --filter left out gives no reason, and is not counted.
    totals.skipped.push(...skipped.flatMap(({ name }) => /\(skipped: (.*)\)$/.exec(name)?.[1] ?? []));
    if (exit !== 0) io.out(stdout.replace(/^.* \.\.\. .*\bok\b.*\n/gm, "") + stderr);
    io.out(
      `${exit === 0 ? "ok  " : "FAIL"} ${file} (${passed.length} passed, ${
        ((performance.now() - began) / 1000).toFixed(1)
      } s)`,
    );
  }
}
// One more than the cores, since tests also wait: for the disk, a time limit or a signal.
await Promise.all(Array.from({ length: navigator.hardwareConcurrency + 1 }, work));
Deno.removeSync(folder, { recursive: true });

for (const [reason, names] of Map.groupBy(totals.skipped, (reason) => reason)) {
  io.out(`skipped ${names.length}: ${reason}`);
}
io.out(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped.length} skipped`);
Deno.exit(totals.failed > 0 ? 1 : 0);
