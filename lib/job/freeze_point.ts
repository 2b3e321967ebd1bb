// The commit from which a job's frozen source is rebuilt. A squash or a rebase must not take it away.
import { InputError } from "../errors.ts";
import { git } from "../system/git.ts";
import { findTargetBranch } from "../tree/default_branch.ts";
import { patchBetween, treeOfCommit } from "../tree/patches.ts";
import { commitOf, mergeBase, type Repository } from "../tree/repository.ts";
import type { Trees } from "../tree/trees.ts";
import type { Contract } from "./contract.ts";

/** A branch that differs by more is likely to be long-lived, and a copy of it would swamp the job folder. */
const MOST_FILES = 1000;
const MOST_BYTES = 1024 * 1024;

async function fitsInPatch(trees: Trees, from: string, to: string): Promise<boolean> {
  try {
    const [before, after] = await Promise.all([treeOfCommit(trees, from), treeOfCommit(trees, to)]);
    return (await trees.diff(before, after)).length <= MOST_FILES &&
      (await patchBetween(trees, before, after)).length <= MOST_BYTES;
  } catch (error) {
    // A partial clone may lack the older files.
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Where this branch left the default one. Its own commits then go into the job's patch. */
export async function freezePoint(trees: Trees): Promise<Omit<Contract["frozen"], "tree">> {
  const { repository } = trees;
  const [head, target] = await Promise.all([commitOf(repository, "HEAD"), findTargetBranch(repository)]);
  if (!head || !target) return { commit: head };
  const fork = await mergeBase(repository, target.ref, head) ?? head;
  const commit = fork === head || await fitsInPatch(trees, fork, head) ? fork : head;
  return { commit, side_branch: !target.isCheckedOut || undefined };
}

export function keepByTag(commit: string): string {
  const tag = `lc-frozen-${commit.slice(0, 12)}`;
  return `git tag ${tag} ${commit} && git push origin ${tag}`;
}

/** Where a fresh clone may come to lack the frozen commit: why, and what to do. */
export async function strandingRisk(
  repository: Repository,
  commit: string | undefined,
): Promise<{ message: string; hint: string } | undefined> {
  if (!commit || !await commitOf(repository, commit)) return undefined;
  const target = await findTargetBranch(repository);
  if (await mergeBase(repository, target?.ref ?? "HEAD", commit) === commit) return undefined;
  if (await git(["for-each-ref", "--count=1", "--contains", commit, "refs/tags"], { cwd: repository.top })) {
    return undefined;
  }
  return {
    message: `The frozen revision ${commit.slice(0, 12)} is not on ${target?.name ?? "this branch"}, ` +
      "so after a squash or a rebase a fresh clone cannot gate this job",
    hint: `Keep it with \`${keepByTag(commit)}\``,
  };
}
