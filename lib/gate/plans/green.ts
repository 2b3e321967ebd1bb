import type { Finding } from "../../finding.ts";
import type { Job } from "../../job/job.ts";
import type { Execution } from "../../job/job_runner.ts";
import type { Changes } from "../../proof/changes.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { type Outcome, runStages } from "../pipeline.ts";
import type { CommandPlan, PlannedProof } from "../plan.ts";
import { claimsMatch, readingProofs } from "../stages/evidence.ts";
import { proofsFailBefore, proofsRanTests } from "../stages/fails_before.ts";
import { flakyOnHead } from "../stages/flaky.ts";
import { hollowTests } from "../stages/not_overfitted.ts";
import { passesNow } from "../stages/passes_now.ts";
import { readWork } from "../stages/read_work.ts";
import { watchedRuns } from "../stages/watched_runs.ts";
import { skippedNewTests, weakTests } from "../stages/weakened_checks.ts";
import { commandPlan, withScratch } from "./job_commands.ts";

const RED = [passesNow, proofsRanTests, proofsFailBefore];
const EVIDENCE = [readWork, weakTests, skippedNewTests, watchedRuns, claimsMatch, readingProofs];

// What the evidence finds can be fixed or waived up to the gate, so the step only tells of it.
const TOLD = new Set(EVIDENCE.flatMap(({ rules }) => rules.map(({ code }) => code)));

export interface GreenSeen {
  refusal?: Finding;
  warnings: Finding[];
  onBase?: CheckRun;
}

/** A plan in which `run` is what the command of `proofs` gave on head. */
function planOf(job: Job, proofs: PlannedProof[], run: CheckRun, execution: Execution): CommandPlan {
  return {
    ...commandPlan(job, execution),
    proofs,
    oracle: undefined,
    suite: undefined,
    suiteNotRun: job.contract.suite,
    runOnHead: (probes) => Promise.resolve(probes.map(() => run)),
  };
}

function seenOf(item: string, outcome: Outcome): GreenSeen {
  return {
    refusal: outcome.errors.find(({ id = item, code }) => id === item && !TOLD.has(code)),
    warnings: [...outcome.findings, ...outcome.warnings].filter(({ id, code }) => id === item && TOLD.has(code)),
    onBase: outcome.seenBy(proofsRanTests)?.checks.find(({ id }) => id === item)?.onBase,
  };
}

/** Question 2 and the evidence, for the proof that `lc green` has just seen pass. Without `changes`, nothing more runs. */
export async function checkGreen(
  job: Job,
  { proof, run, changes }: { proof: PlannedProof; run: CheckRun; changes?: Changes },
  execution: Execution,
): Promise<GreenSeen> {
  const plan = planOf(job, [proof], run, execution);
  const outcome = changes
    ? await withScratch(
      job,
      changes,
      execution,
      ({ scratch }) => runStages({ ...plan, scratch }, [...RED, ...EVIDENCE]),
    )
    : await runStages(plan, RED);
  return seenOf(proof.id, outcome);
}

/** The same for proofs by named tests, which share `run` and also have to notice emptied functions. */
export async function checkNamedGreens(
  job: Job,
  { proofs, run, changes }: { proofs: PlannedProof[]; run: CheckRun; changes: Changes },
  execution: Execution,
): Promise<(GreenSeen & { proof: PlannedProof; onHead: CheckRun })[]> {
  const plan = planOf(job, proofs, run, execution);
  const stages = [passesNow, flakyOnHead, ...RED.slice(1), readWork, hollowTests, ...EVIDENCE.slice(1)];
  const outcome = await withScratch(job, changes, execution, ({ scratch }) => runStages({ ...plan, scratch }, stages));
  return outcome.seenBy(passesNow)!.proofs.map(({ proof, run }) => ({
    ...seenOf(proof.id, outcome),
    proof,
    onHead: run,
  }));
}
