// This folder holds the project's own tasks: compiling, installing, releasing, the generated docs and the demo.
import { join } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { exists, listFolder, makeFolder, remove } from "../../lib/system/files.ts";
import { tryGit } from "../../lib/system/git.ts";
import { stateFolder } from "../../lib/system/places.ts";
import { findProgram } from "../../lib/system/programs.ts";
import { runCommand, type RunOptions } from "../../lib/system/run.ts";

export const PROJECT = join(import.meta.dirname!, "../..");
export const PROGRAM = Deno.build.os === "windows" ? "lc.exe" : "lc";

/** The last Deno that can be its own runtime, and so compiles with no download. */
const OFFLINE_DENO = "1.41.0";

const OFFLINE_V8_FLAGS = [
  // Compiling a regex at its first use, and not its second, saves the extractor a tenth of its time.
  "--no-regexp-tier-up",
  // With 2 MB for new objects, a short command collects garbage less often and ends a twentieth sooner.
  "--min-semi-space-size=2",
];

/** Runs a tool of the build, which has to succeed, and gives its output. */
export async function runBuildTool(argv: string[], { cwd = PROJECT, env }: Partial<RunOptions> = {}): Promise<string> {
  const { exit, output } = await runCommand(argv, { cwd, env: { NO_COLOR: "1", ...env } });
  if (exit !== 0) throw new InputError(`Cannot run ${argv.slice(0, 2).join(" ")}:\n${output.trim()}`);
  return output;
}

/** Rewrites each file of a bundle. */
export function editChunks(folder: string, edit: (code: string) => string): void {
  for (const path of listFolder(folder).map(({ name }) => join(folder, name))) {
    Deno.writeTextFileSync(path, edit(Deno.readTextFileSync(path)));
  }
}

/**
 * The bundler has a command import every chunk below it, in case one has side effects. No module is imported for
 * those, and resolving the extra imports slows each start.
 */
const withoutBareImports = (code: string): string => code.replace(/import"\.\/chunk-\w+\.js";/g, "");

/** Bundles a program into `folder`, a chunk for each part that is loaded on demand. Gives the entry file. */
export async function bundle(folder: string, entry = "cli/main.ts"): Promise<string> {
  remove(folder);
  await runBuildTool([
    Deno.execPath(),
    "bundle",
    "--quiet",
    "--minify",
    "--code-splitting",
    "--outdir",
    folder,
    entry,
  ]);
  editChunks(folder, withoutBareImports);
  const head = findProgram("git") && await tryGit(["rev-parse", "--short=12", "HEAD"], { cwd: PROJECT });
  const commit = head && head.exit === 0 ? head.stdout.trim() : "unknown commit";
  Deno.writeTextFileSync(join(folder, "commit.js"), `globalThis.LC_COMMIT = ${JSON.stringify(commit)};\n`);
  const main = join(folder, entry.replace(/^.*\/|\.ts$/g, "") + ".js");
  Deno.writeTextFileSync(main, `import "./commit.js";${Deno.readTextFileSync(main)}`);
  return main;
}

async function offlineDeno(): Promise<string> {
  const given = Deno.env.get("LC_OFFLINE_DENO");
  if (given) return given;
  const prefix = join(stateFolder(), `deno-${OFFLINE_DENO}`);
  const deno = join(prefix, "bin/deno");
  if (exists(deno)) return deno;
  if (!findProgram("micromamba")) {
    throw new InputError(
      "Cannot compile: Deno could not download its runtime, and the offline route needs micromamba",
      `Install micromamba, or set LC_OFFLINE_DENO to a Deno ${OFFLINE_DENO} executable`,
    );
  }
  makeFolder(stateFolder());
  await runBuildTool(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `deno=${OFFLINE_DENO}`]);
  return deno;
}

/** Compiles a bundle to a native executable, and says which route it took. A `target` needs the download. */
export async function compile(entry: string, output: string, target?: string): Promise<string> {
  const flags = ["compile", "--no-config", "--no-check", "-A", "-o", output];
  let route = `Deno ${Deno.version.deno}`;
  try {
    await runBuildTool([Deno.execPath(), ...flags, ...target ? ["--target", target] : [], entry]);
  } catch (error) {
    const downloadFailed = error instanceof InputError && /denort|download/i.test(error.message);
    if (!downloadFailed) throw error;
    if (target) {
      throw new InputError(
        `Cannot build ${target}: Deno could not download its runtime`,
        "Build where it can, or run `deno task release --this-machine` for one archive",
      );
    }
    const deno = await offlineDeno();
    const offline = ["--unstable-fs", `--v8-flags=${OFFLINE_V8_FLAGS.join()}`];
    await runBuildTool([deno, ...flags, ...offline, entry], { env: { DENORT_BIN: deno } });
    route = `Deno ${OFFLINE_DENO}, the offline route, since ${route} could not download its runtime`;
  }
  if (Deno.build.os !== "windows") Deno.chmodSync(output, 0o755);
  return route;
}
