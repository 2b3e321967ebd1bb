import type { ChallengeRun } from "../../challenge/run_challenge.ts";
import type { Finding } from "../../finding.ts";
import { runStages } from "../pipeline.ts";
import type { PlannedProof, ScratchPlan } from "../plan.ts";
import { type ChallengeEvidence, examineChallenge } from "../stages/challenge_evidence.ts";
import { proofsFailBefore, proofsRanTests } from "../stages/fails_before.ts";
import { hollowTests } from "../stages/not_overfitted.ts";
import { passesNow } from "../stages/passes_now.ts";
import { readWork } from "../stages/read_work.ts";
import { watchedRuns } from "../stages/watched_runs.ts";

/** What the gate will make of a new challenge that passes on head. Where the item's own proof fails, that is the answer. */
export async function checkChallenge(
  job: ScratchPlan,
  proof: PlannedProof,
  onHead: ChallengeRun,
): Promise<ChallengeEvidence | { refusal: Finding }> {
  const plan = { ...job, proofs: [proof], oracle: undefined, suite: undefined, suiteNotRun: job.suite };
  const outcome = await runStages(plan, [
    passesNow,
    proofsRanTests,
    proofsFailBefore,
    readWork,
    hollowTests,
    watchedRuns,
  ]);
  const [refusal] = outcome.errors;
  const watched = outcome.seenBy(watchedRuns)?.items[0];
  return refusal ? { refusal } : examineChallenge(plan, onHead, { proof, watched, hasFailed: false });
}
