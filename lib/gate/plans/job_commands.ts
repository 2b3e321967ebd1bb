// A job's commands and scratch folder as a plan, for the gate, a scheduled recheck and `lc green`.
import { Refusal } from "../../errors.ts";
import { restoreOrExplain, treesOf } from "../../job/base_tree.ts";
import { baseTreeOf, type Job, lastRun } from "../../job/job.ts";
import { checkFilesOf, type Execution, runAtRoot, withJobRunner } from "../../job/job_runner.ts";
import { isSettledIn } from "../../ledger/fold.ts";
import { settles } from "../../ledger/rows.ts";
import type { CheckFiles } from "../../proof/check_files.ts";
import { ItemNames } from "../../proof/item_names.ts";
import { scratchAdvice } from "../../proof/scratch_advice.ts";
import type { Draft } from "../../rule.ts";
import type { Trees } from "../../tree/trees.ts";
import type { CommandPlan, PlannedProof, ScratchPlan } from "../plan.ts";
import { waiversByDecision } from "../../waivers.ts";
import { proofsIn } from "./proofs.ts";

export function usesScratch({ contract }: Job): boolean {
  return contract.mode === "done" && !contract.in_place;
}

/** A proof with what the job's steps recorded of it. */
export function withHistory(job: Job, proof: PlannedProof): PlannedProof {
  const { id, command } = proof;
  const tree = baseTreeOf(job, id);
  // The green of a test that was written ahead of its code is no pass to compare with.
  const green = lastRun(job, id, "green", command);
  return {
    ...proof,
    base: tree === job.contract.frozen.tree ? undefined : { tree },
    red: lastRun(job, id, "red", command),
    green: green?.passed ? green : undefined,
    unexplainedRed: lastRun(job, id, "red") && !job.ledger.decisions.some((decision) => settles(decision, id)),
  };
}

function proofsOf(job: Job): PlannedProof[] {
  const { items } = job.ledger;
  const names = new ItemNames(items.map(({ id }) => id));
  const namedTests = new Map(items.map(({ id, latest }) => [id, latest?.namedTests ?? []]));
  return proofsIn(job.ledger).map((proof) => {
    const tests = namedTests.get(proof.id)!;
    return withHistory(job, tests.length > 0 ? { ...proof, named: { names, tests } } : proof);
  });
}

/** Runs in the user's own tree. While an item is open, the checks of the whole job would only repeat that. */
export function commandPlan(job: Job, execution: Execution): CommandPlan & { job: Job } {
  const { contract: { mode, oracle, suite, deny, suite_at_freeze: atFreeze }, ledger } = job;
  const open = new Set(ledger.items.filter((item) => !isSettledIn(mode, item)).map(({ id }) => id));
  // A test that was written ahead of its code has to pass only once the items that it waits for are settled.
  const waiting = new Set(
    ledger.items.filter(({ latest }) => latest?.failsUntil.some((id) => open.has(id))).map(({ id }) => id),
  );
  return {
    job,
    mode,
    hasContract: true,
    proofs: proofsOf(job).filter(({ id }) => !waiting.has(id)),
    claims: ledger.items.map(({ id, claim = "" }) => ({ id, claim })),
    ...open.size === 0 && { oracle, suite },
    runOnHead: (probes) => runAtRoot(job, probes, execution),
    suiteAtFreeze: atFreeze && { failed: new Set(atFreeze.failed), summary: atFreeze.summary },
    waivers: waiversByDecision(ledger.decisions),
    deny,
    progress: execution.progress,
  };
}

/** Rebuilds each tree that a proof has to fail on, or says why one cannot be had. */
export async function restoreBases(job: Job, trees: Trees): Promise<Draft | undefined> {
  for (const tree of new Set([job.contract.frozen.tree, ...job.ledger.items.map(({ id }) => baseTreeOf(job, id))])) {
    const missing = await restoreOrExplain(job, trees, tree);
    if (missing) return missing;
  }
}

/** The job's trees with those bases among them, for a step that is refused without one. */
export async function treesWithBases(job: Job): Promise<Trees> {
  const trees = await treesOf(job);
  const missing = await restoreBases(job, trees);
  if (missing) throw new Refusal(missing.message, missing.hint);
  return trees;
}

/** Holds the job's scratch folder during `work`, which gets the part of a plan that runs commands there. */
export async function withScratch<T>(
  job: Job,
  { trees, head, checkFiles: known }: { trees: Trees; head: string; checkFiles?: CheckFiles },
  execution: Execution,
  work: (part: Pick<ScratchPlan, "scratch" | "runOnHead">) => Promise<T>,
): Promise<T> {
  const base = job.contract.frozen.tree;
  const checkFiles = known ?? await checkFilesOf(job, trees, [base, head]);
  return withJobRunner(job, trees, head, execution, (runner) =>
    work({
      scratch: { runner, base, head, checkFiles, advice: (run) => scratchAdvice(runner.leftOut, run) },
      runOnHead: (probes) => runner.run(head, probes),
    }));
}
