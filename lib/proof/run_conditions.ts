// All that a run depends on besides its tree, as far as `lc` can see it. A kept run holds only while this is the same.
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RUN_MARK } from "../system/descendants.ts";
import { stat } from "../system/files.ts";
import { Fingerprint } from "../system/fingerprint.ts";
import { tryGit } from "../system/git.ts";
import { isInside } from "../system/paths.ts";
import { childEnvironment, findProgram, runTool } from "../system/programs.ts";
import type { Extras } from "../tree/extras.ts";
import type { Trees } from "../tree/trees.ts";
import { simpleCommandsOf } from "./syntax.ts";

/** A shell changes these from one command to the next. */
const PASSING_VARIABLES = ["_", "PWD", "OLDPWD", "SHLVL", RUN_MARK];
const IMPORT_PATHS = ["PYTHONPATH", "NODE_PATH", "CLASSPATH", "RUBYLIB", "PERL5LIB"];
/** An installer adds or removes an entry of such a folder for each change. */
const PYTHON_LIBRARY = /[\\/]((site|dist)-packages|lib-dynload|python[\d.]+t?|Lib|DLLs)$/;

/** A build is told by its commit and its file, and `lc` run from source by that source. */
function addThisProgram(print: Fingerprint): void {
  print.addText(`${(globalThis as { LC_COMMIT?: string }).LC_COMMIT} ${import.meta.url}`);
  print.addEntry(Deno.execPath());
  if (/^file:.*\.ts$/.test(import.meta.url)) print.addAll(dirname(dirname(fileURLToPath(import.meta.url))));
}

async function pythonPath(trees: Trees, head: string): Promise<string[]> {
  const python = ["python3", "python"].find(findProgram);
  if (!python || !(await trees.paths(head)).some((path) => path.endsWith(".py"))) return [];
  const { top, prefix } = trees.repository;
  const { stdout } = await runTool(python, ["-B", "-c", "import sys; print('\\n'.join(sys.path))"], {
    cwd: join(top, prefix),
  });
  return stdout.split(/\r?\n/);
}

/** The programs and libraries outside the project that its commands find. */
async function addToolchain(print: Fingerprint, trees: Trees, head: string): Promise<void> {
  const listed = (name: string): string[] => Deno.env.get(name)?.split(delimiter) ?? [];
  const outside = (paths: string[]): Set<string> =>
    new Set(paths.filter((path) => isAbsolute(path) && !isInside(trees.repository.top, path)));
  for (const folder of outside(listed("PATH"))) print.addEntry(folder);
  for (const path of outside([...IMPORT_PATHS.flatMap(listed), ...await pythonPath(trees, head)])) {
    if (PYTHON_LIBRARY.test(path)) print.addEntry(path);
    else print.addAll(path);
  }
}

/** What all the runs of one gate share. Undefined where the dependencies cannot be compared. */
export async function sharedConditions(trees: Trees, head: string, extras: Extras): Promise<string | undefined> {
  const { top, prefix } = trees.repository;
  const print = new Fingerprint(top);
  const variables = Object.entries(childEnvironment()).filter(([name]) => !PASSING_VARIABLES.includes(name));
  print.addText(JSON.stringify([top, prefix, variables.sort()]));
  addThisProgram(print);
  for (const path of [...extras.dependencies, ...extras.filtered]) print.addAll(join(top, path));
  for (const path of extras.carried) print.addAll(join(top, path), { closely: true });
  for (const path of extras.links) print.addLink(join(top, path));
  await addToolchain(print, trees, head);
  return print.isWhole ? print.digest() : undefined;
}

/** The programs that a command starts, the files outside the project that it names, and the history if it asks git. */
export async function conditionsOf(command: string, { repository }: Trees): Promise<string> {
  const print = new Fingerprint(repository.top);
  print.addText(command);
  for (const { words } of simpleCommandsOf(command)) {
    const files = words.filter((word) => isAbsolute(word) && stat(word)?.isFile);
    for (const path of [findProgram(words[0] ?? "") ?? [], files].flat()) print.addEntry(resolve(path));
  }
  if (/\bgit\b/.test(command)) print.addText((await tryGit(["show-ref", "--head"], { cwd: repository.top })).stdout);
  return print.digest();
}
