// Work from upstream is not the job's, so base moves with it. Nothing of that is stored: each clone works it out.
import { citedPath } from "../ledger/citation.ts";
import { LOOPS } from "../system/places.ts";
import { findArrivals } from "../tree/arrivals.ts";
import { findTargetBranch } from "../tree/default_branch.ts";
import { mergeTrees, type Side } from "../tree/merge.ts";
import { treeOfCommit } from "../tree/patches.ts";
import { commitOf, mergeBase } from "../tree/repository.ts";
import type { Trees } from "../tree/trees.ts";
import { restoreOrExplain, treesOf } from "./base_tree.ts";
import type { Job } from "./job.ts";
import type { Seal } from "./seal.ts";

/** The changes that lead from the frozen commit to all of `tips`, as pairs of trees. */
async function stepsTo(
  trees: Trees,
  frozenCommit: string,
  tips: readonly string[],
): Promise<Record<"ancestor" | "theirs", string>[]> {
  const steps = [];
  for (const [at, tip] of tips.entries()) {
    const ancestor = await mergeBase(trees.repository, tip, frozenCommit, ...tips.slice(0, at));
    steps.push({ ancestor: await treeOfCommit(trees, ancestor), theirs: await treeOfCommit(trees, tip) });
  }
  return steps;
}

function evidenceOf({ ledger }: Job, trees: Trees): string[] {
  const paths = ledger.items.flatMap(({ latest }) => latest?.evidence ?? []).map((citation) =>
    trees.fromTop(citedPath(citation))
  );
  return [...new Set(paths)].filter((path) => !/^(\.\.?)?(\/|$)|\n/.test(path));
}

/**
 * The job as it would be, had the commits that arrived from the default branch been there at the freeze. Where none
 * has arrived, or a frozen tree cannot be had, its trees stay as they are.
 */
export async function followUpstream(stored: Job): Promise<Job> {
  const { mode, in_place, frozen } = stored.contract;
  if (mode !== "done" || in_place || !frozen.commit || stored.sealProblem) return stored;
  const trees = await treesOf(stored);
  const job = { ...stored, trees };
  const target = await findTargetBranch(trees.repository);
  if (!target || !await commitOf(trees.repository, frozen.commit)) return job;
  const { count, tips } = await findArrivals(trees.repository, target, {
    frozenCommit: frozen.commit,
    frozenOnSideBranch: frozen.side_branch === true,
    folder: trees.fromTop(`${LOOPS}/${job.name}`),
    evidence: evidenceOf(job, trees),
  });
  if (count === 0) return job;
  const added = job.seals.flatMap(({ change }) => change?.kind === "add" ? change.tree : []);
  for (const tree of new Set([frozen.tree, ...added])) if (await restoreOrExplain(job, trees, tree)) return job;

  const steps = await stepsTo(trees, frozen.commit, tips);
  const moved = async (ours: string, winner: Side): Promise<string> => {
    for (const step of steps) ours = await mergeTrees(trees, { ...step, ours }, winner);
    return ours;
  };
  const tree = await moved(frozen.tree, "theirs");
  const seals: Seal[] = [];
  for (const seal of job.seals) {
    let { change } = seal;
    if (change?.kind === "add") {
      // An added item's source may hold those commits already, with the job's edits on top.
      change = { ...change, tree: change.tree === frozen.tree ? tree : await moved(change.tree, "ours") };
    }
    seals.push({ ...seal, change });
  }
  return {
    ...job,
    contract: { ...job.contract, frozen: { ...frozen, tree } },
    seals,
    upstream: { branch: target.name, commits: count },
  };
}
