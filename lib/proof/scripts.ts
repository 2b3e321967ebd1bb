import { posix } from "node:path";
import { stagesOf } from "./syntax.ts";

/** What a command runs of the project's own. */
export interface Scripts {
  /** Paths from the folder that it starts in. They need not exist. */
  files: string[];
  /** Entries of a `package.json`'s `scripts`. */
  tasks: { manifest: string; name: string }[];
}

const INTERPRETER =
  /^((ba|da|z|k)?sh|\.|source|python[\d.]*|pypy3?|node|ruby|perl|php|lua|tsx|ts-node|pwsh|Rscript|java)$/;
const RUNS_A_FILE = /^(deno|bun|go|uv)$/;
const LAUNCHER = /^(npx|bunx|timeout|cross-env|xvfb-run|!|if|then|do)$/;
const ENVIRONMENT_MANAGER = /^(uv|poetry|pipenv|pdm|hatch|bundle|pnpm|yarn)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const RECIPE_FILES: Record<string, string[]> = {
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile"],
};

function withoutLaunchers(words: string[]): string[] {
  const [program = "", verb = ""] = words;
  const launches = ENVIRONMENT_MANAGER.test(program) &&
    (verb === "exec" || (verb === "run" && !PACKAGE_MANAGER.test(program)));
  if (!launches && !LAUNCHER.test(program)) return words;
  const rest = words.slice(launches ? 2 : 1);
  const start = rest.findIndex((word) => !/^(-|\d|\w+=)/.test(word));
  return start < 0 ? [] : withoutLaunchers(rest.slice(start));
}

function filesRunBy([program = "", ...args]: string[]): string[] {
  const name = posix.basename(program);
  if (Object.hasOwn(RECIPE_FILES, name)) {
    return args.includes("-f") ? [args[args.indexOf("-f") + 1] ?? ""] : RECIPE_FILES[name]!;
  }
  if (!INTERPRETER.test(name) && !RUNS_A_FILE.test(name)) {
    return program.includes("/") || /\.py$/.test(program) ? [program] : [];
  }
  if (RUNS_A_FILE.test(name) && args[0] !== "run") return [];
  for (const word of RUNS_A_FILE.test(name) ? args.slice(1) : args) {
    // What follows these is code, a module or a test filter, and no script.
    if (/^(-[cmp]|--eval|--test|--check)$/.test(word) || (word === "-e" && !name.endsWith("sh"))) return [];
    if (!word.startsWith("-") && (name.endsWith("sh") || /[./]/.test(word))) return [word];
  }
  return [];
}

function taskRunBy([program = "", ...args]: string[]): string | undefined {
  if (!PACKAGE_MANAGER.test(program)) return undefined;
  const [verb, name] = args.filter((word) => !word.startsWith("-"));
  return verb === "run" || verb === "run-script" ? name : verb === "t" ? "test" : verb;
}

/** The scripts that a shell line runs directly, following `cd`. */
export function scriptsOf(line: string, folder = "."): Scripts {
  const scripts: Scripts = { files: [], tasks: [] };
  for (const stage of stagesOf(line)) {
    const words = withoutLaunchers(stage.words);
    if (words[0] === "cd" && /^[^$/~-]/.test(words[1] ?? "")) folder = posix.join(folder, words[1]!);
    scripts.files.push(
      ...filesRunBy(words).filter((file) => /^[^/]/.test(file)).map((file) => posix.join(folder, file)),
    );
    const name = taskRunBy(words);
    if (name) scripts.tasks.push({ manifest: posix.join(folder, "package.json"), name });
  }
  return scripts;
}
