import { restoreTree } from "../tree/patches.ts";
import { commitOf } from "../tree/repository.ts";
import { exists } from "../system/files.ts";
import { Trees } from "../tree/trees.ts";
import { keepByTag } from "./freeze_point.ts";
import type { Job } from "./job.ts";

export async function treesOf(job: Job): Promise<Trees> {
  return job.trees ?? await Trees.open(job.root, job.state);
}

/** Makes one of the job's saved trees available, or says why it cannot be had and what to do. */
export async function restoreOrExplain(
  job: Job,
  trees: Trees,
  tree: string,
): Promise<{ message: string; hint: string } | undefined> {
  // Trees that moved with upstream were built from the saved ones just now.
  if (job.upstream) return undefined;
  const { commit } = job.contract.frozen;
  const { git } = trees.repository;
  if (commit && !await commitOf(trees.repository, commit)) {
    const shallow = git && exists(git.shallow);
    return {
      message: `The frozen revision ${commit.slice(0, 12)} is not in this ${shallow ? "shallow clone" : "repository"}`,
      hint: shallow
        ? "Run `git fetch --unshallow`; in a GitHub workflow, check out with fetch-depth: 0"
        : `Run \`git fetch origin ${commit}\`. After a rebase, first push it from a clone that still has it: ` +
          keepByTag(commit),
    };
  }
  if (await restoreTree(trees, job.folder, commit, tree)) return undefined;
  // Outside git the tree is kept on this machine alone.
  if (job.contract.in_place && await trees.has(tree)) return undefined;
  return {
    message: `The frozen source, which is the code before the work, cannot be rebuilt: trees/${
      tree.slice(0, 12)
    }.patch is missing or was changed`,
    hint: "Restore the job's trees folder, and commit it with the rest of the job",
  };
}
