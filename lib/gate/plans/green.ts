import type { Job } from "../../job/job.ts";
import type { Execution } from "../../job/job_runner.ts";
import type { Changes } from "../../proof/changes.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { type Outcome, runStages } from "../pipeline.ts";
import type { PlannedProof } from "../plan.ts";
import { proofsFailBefore, proofsRanTests } from "../stages/fails_before.ts";
import { passesNow } from "../stages/passes_now.ts";
import { commandPlan, withScratch } from "./job_commands.ts";

const STAGES = [passesNow, proofsRanTests, proofsFailBefore];

/** The gate's question 2 for the one proof that `lc green` has just seen pass. Without `changes`, nothing runs on base. */
export async function checkGreen(
  job: Job,
  { proof, run, changes }: { proof: PlannedProof; run: CheckRun; changes?: Changes },
  execution: Execution,
): Promise<Outcome & { onBase?: CheckRun }> {
  const plan = {
    ...commandPlan(job, execution),
    proofs: [proof],
    oracle: undefined,
    suite: undefined,
    suiteNotRun: job.contract.suite,
    runOnHead: () => Promise.resolve([run]),
  };
  const outcome = changes
    ? await withScratch(job, changes, execution, ({ scratch }) => runStages({ ...plan, scratch }, STAGES))
    : await runStages(plan, STAGES);
  return { ...outcome, onBase: outcome.seenBy(proofsRanTests)?.checks[0]?.onBase };
}
