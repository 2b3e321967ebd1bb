import { dirname } from "node:path";
import { InputError } from "../errors.ts";
import { shellQuote } from "../shell.ts";
import { realPath } from "../system/files.ts";
import { git, splitNul } from "../system/git.ts";
import { isInside } from "../system/paths.ts";
import { LOOPS } from "../system/places.ts";
import type { Repository } from "../tree/repository.ts";

/**
 * Refuses to go on where base or a commit since then has a job for `cwd`, which the files now lack. Deleting a job
 * would otherwise swap its gate for the branch check, which asks less.
 */
export async function refuseDeletedJob({ top }: Repository, base: string, cwd: string): Promise<void> {
  const contracts = ["--", `:(glob)**/${LOOPS}/*/contract.jsonc`];
  const names = ["--name-only", "--no-renames", "-z"];
  const nothing = await git(["hash-object", "-t", "tree", "--stdin"], { cwd: top, stdin: "" });
  const listed = await Promise.all([
    git(["diff-tree", "-r", ...names, nothing, base, ...contracts], { cwd: top }),
    git(["log", "--full-history", "--no-show-signature", "-m", "--format=", ...names, `${base}..HEAD`, ...contracts], {
      cwd: top,
    }),
  ]);
  const contract = listed.flatMap(splitNul)
    .find((path) => isInside(realPath(`${top}/${path.slice(0, path.lastIndexOf(LOOPS))}`), realPath(cwd)));
  if (contract === undefined) return;
  throw new InputError(
    `The job in ${dirname(contract)} was deleted on this branch, so its gate cannot run`,
    `Restore it from the commit that \`git log -- ${shellQuote(contract)}\` shows, ` +
      "or check the branch without it: `lc gate --branch`",
  );
}
