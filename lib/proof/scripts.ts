import { posix } from "node:path";
import { soundsLikeCheck } from "./check_names.ts";
import { simpleCommandsOf } from "./syntax.ts";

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

function valueOf(flag: string, args: string[]): string | undefined {
  return args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined;
}

function scriptAmong(args: string[], isShell: boolean): string[] {
  for (const [at, word] of args.entries()) {
    const module = word === "-m" ? args[at + 1]?.replaceAll(".", "/") : undefined;
    // Any other module is the product, or a runner.
    if (module) return soundsLikeCheck(module) ? [`${module}.py`, `${module}/__main__.py`] : [];
    // What follows these is code or a test filter, and no script.
    if (/^(-[cp]|--eval|--test|--check)$/.test(word) || (word === "-e" && !isShell)) return [];
    const isOption = word.startsWith("-") || (isShell && /^-\w*o$/.test(args[at - 1] ?? ""));
    if (!isOption && (isShell || /[./]/.test(word))) return [word];
  }
  return [];
}

function filesRunBy([program = "", ...args]: string[]): string[] {
  const name = posix.basename(program);
  if (Object.hasOwn(RECIPE_FILES, name)) {
    const named = valueOf("-f", args);
    return (named ? [named] : RECIPE_FILES[name]!).map((file) => posix.join(valueOf("-C", args) ?? ".", file));
  }
  if (RUNS_A_FILE.test(name)) return args[0] === "run" ? scriptAmong(args.slice(1), false) : [];
  if (INTERPRETER.test(name)) return scriptAmong(args, name.endsWith("sh"));
  return program.includes("/") || program.endsWith(".py") ? [program] : [];
}

function taskRunBy([program = "", ...args]: string[]): string | undefined {
  if (!PACKAGE_MANAGER.test(program)) return undefined;
  const [verb, name] = args.filter((word) => !word.startsWith("-"));
  return verb === "run" || verb === "run-script" ? name : verb === "t" ? "test" : verb;
}

/** The scripts that a shell line runs directly, following `cd`. */
export function scriptsOf(line: string, folder = "."): Scripts {
  const scripts: Scripts = { files: [], tasks: [] };
  for (const stage of simpleCommandsOf(line)) {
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
