import { delimiter, join } from "node:path";
import type { Job } from "../../job/job.ts";
import { shellQuote } from "../../shell.ts";
import { makeFolder, remove } from "../../system/files.ts";
import { git } from "../../system/git.ts";
import { childEnvironment } from "../../system/programs.ts";
import { runCommand } from "../../system/run.ts";
import { selfArgv } from "../../system/self.ts";
import { ScratchFolder } from "../../tree/scratch.ts";
import type { Material } from "./material.ts";

/** A reviewer's throwaway copy of the project. It is no sandbox: it has the user's `.env` and rights. */
export interface Copy {
  root: string;
  env: Record<string, string>;
}

/** Makes a copy inside `folder`, with the project's dependencies and without the job's tests. */
export async function makeCopy(
  folder: string,
  { contract }: Job,
  { trees, head, withOldTests }: Material,
): Promise<Copy> {
  const scratch = await ScratchFolder.open(join(folder, "copy"), trees, head, contract.carry);
  await scratch.switchTo(withOldTests, { recopyDependencies: false });
  const { root } = scratch;
  // The history holds the job's tests, and some agents will only work in a repository.
  const top = join(root, trees.repository.prefix.replace(/[^/]+/g, ".."));
  remove(join(top, ".git"));
  await git(["init", "-q", "--template="], { cwd: top });

  // The brief says `lc`, and that has to be this one.
  const bin = join(folder, "bin");
  makeFolder(bin);
  Deno.writeTextFileSync(join(bin, "lc"), `#!/bin/sh\nexec ${selfArgv().map(shellQuote).join(" ")} "$@"\n`, {
    mode: 0o755,
  });
  const moved = scratch.environment();
  const env = { ...moved, PATH: bin + delimiter + childEnvironment(moved).PATH, LOOP_HOOK: "off", LOOP_JOB: "" };
  if (contract.setup) await runCommand(contract.setup, { cwd: root, env, timeoutSeconds: contract.timeout });
  return { root, env };
}
