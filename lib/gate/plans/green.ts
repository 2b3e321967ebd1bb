import type { Finding } from "../../finding.ts";
import type { Job } from "../../job/job.ts";
import type { Execution } from "../../job/job_runner.ts";
import type { Changes } from "../../proof/changes.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { runStages } from "../pipeline.ts";
import type { PlannedProof } from "../plan.ts";
import { claimsMatch, readingProofs } from "../stages/evidence.ts";
import { proofsFailBefore, proofsRanTests } from "../stages/fails_before.ts";
import { passesNow } from "../stages/passes_now.ts";
import { readWork } from "../stages/read_work.ts";
import { watchedRuns } from "../stages/watched_runs.ts";
import { skippedNewTests, weakTests } from "../stages/weakened_checks.ts";
import { commandPlan, withScratch } from "./job_commands.ts";

const RED = [passesNow, proofsRanTests, proofsFailBefore];
const EVIDENCE = [readWork, weakTests, skippedNewTests, watchedRuns, claimsMatch, readingProofs];

/** Question 2 and the evidence, for the proof that `lc green` has just seen pass. Without `changes`, nothing more runs. */
export async function checkGreen(
  job: Job,
  { proof, run, changes }: { proof: PlannedProof; run: CheckRun; changes?: Changes },
  execution: Execution,
): Promise<{ refusal?: Finding; warnings: Finding[]; onBase?: CheckRun }> {
  const plan = {
    ...commandPlan(job, execution),
    proofs: [proof],
    oracle: undefined,
    suite: undefined,
    suiteNotRun: job.contract.suite,
    runOnHead: () => Promise.resolve([run]),
  };
  const outcome = changes
    ? await withScratch(
      job,
      changes,
      execution,
      ({ scratch }) => runStages({ ...plan, scratch }, [...RED, ...EVIDENCE]),
    )
    : await runStages(plan, RED);
  // What the evidence finds can be fixed or waived up to the gate, so the step only tells of it.
  const told = new Set(EVIDENCE.flatMap(({ rules }) => rules.map(({ code }) => code)));
  return {
    refusal: outcome.errors.find(({ code }) => !told.has(code)),
    warnings: [...outcome.findings, ...outcome.warnings].filter(({ id, code }) => id === proof.id && told.has(code)),
    onBase: outcome.seenBy(proofsRanTests)?.checks[0]?.onBase,
  };
}
