// What has changed by the time of a green, and how that is cited.
import { Refusal } from "../errors.ts";
import { restoreOrExplain, treesOf } from "../job/base_tree.ts";
import { baseTreeOf, itemOf, type Job, lastRun } from "../job/job.ts";
import { checkFilesOf } from "../job/job_runner.ts";
import { citedPath } from "../ledger/citation.ts";
import { type Changes, splitChanges } from "../proof/changes.ts";
import type { Trees } from "../tree/trees.ts";
import { citeChanges } from "./citations.ts";
import type { Claimed } from "./require_red.ts";

/** Where an item's change and its tests are, as far as what changed tells. */
export async function citations(
  job: Job,
  changes: Changes,
  { proof: { id, excuse }, redTree }: Pick<Claimed, "proof" | "redTree">,
): Promise<{ fix: string[]; evidence: string[] }> {
  const greens = [...job.runs].flatMap(([item, runs]) => runs.filter(({ step }) => step === "green" && item !== id));
  const previous = greens.sort((a, b) => (a.time ?? "") < (b.time ?? "") ? -1 : 1).at(-1)?.tree;
  const sincePrevious = previous && await changes.trees.has(previous) ? [previous] : [];
  const source = changes.product.length > 0 ? changes.product : changes.source;
  // An item that goes green again keeps its tests, though they have not changed since the other items' greens.
  const cited = new Set(itemOf(job, id).latest?.evidence.map(citedPath));
  const { kept = [], others = [] } = Object.groupBy(changes.checks, (path) => cited.has(path) ? "kept" : "others");
  const checks = [...await citeChanges(changes, kept, []), ...await citeChanges(changes, others, sincePrevious)];
  const changed = excuse === "already"
    ? []
    : await citeChanges(changes, source, [...redTree ? [redTree] : [], ...sincePrevious]);
  const fix = excuse === "check-only" ? checks : changed.length > 0 ? changed : ["(outside the tree)"];
  const evidence = checks.length > 0 ? checks : changed.length > 0 ? changed : [itemOf(job, id).src ?? "."];
  return { fix, evidence };
}

export async function changesOf(job: Job, id: string, command: string, deliverables: string[]): Promise<Changes> {
  const trees = await treesOf(job);
  const base = baseTreeOf(job, id);
  const missing = await trees.has(base) ? undefined : await restoreOrExplain(job, trees, base);
  if (missing && !job.contract.in_place) throw new Refusal(missing.message, missing.hint);
  const { tree: head } = await trees.snapshot();
  // In place, a machine that lacks the frozen tree goes by what changed since the red.
  const since = missing ? await treeOfRed(trees, lastRun(job, id, "red")) ?? head : base;
  return splitChanges(
    trees,
    await checkFilesOf(job, trees, [since, head], { id, command, deliverables }),
    since,
    head,
  );
}

export async function treeOfRed(trees: Trees, red: { tree: string } | undefined): Promise<string | undefined> {
  return red && await trees.has(red.tree) ? red.tree : undefined;
}
