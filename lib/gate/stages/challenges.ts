// The second checks: does each still pass, and which of them confirm their item?
import { revertedChallenges } from "../../challenge/history.ts";
import { runStored, type Trial } from "../../challenge/stored_run.ts";
import type { Overfit } from "../../fitted/fitted_code.ts";
import { type Challenge, holdsItemOpen } from "../../job/challenges.ts";
import type { Job } from "../../job/job.ts";
import { reviewableItems, unreviewedItems } from "../../job/review.ts";
import type { ChallengeResult } from "../../result.ts";
import type { PlannedProof, ScratchPlan } from "../plan.ts";
import { CHALLENGE_RULES, type ChallengesSeen } from "../rules/challenges.ts";
import { OVERFITTING_RULES } from "../rules/not_overfitted.ts";
import { type Earlier, type Stage, withoutErrors } from "../stage.ts";
import { type ChallengeEvidence, examineChallenge } from "./challenge_evidence.ts";
import { notOverfitted } from "./not_overfitted.ts";
import { passesNow } from "./passes_now.ts";
import { watchedRuns } from "./watched_runs.ts";

export interface ExaminedTrial extends Trial {
  proof: PlannedProof;
  /** Undefined where it fails, or where its item has an error already. */
  evidence?: ChallengeEvidence;
}

export interface TrialsSeen extends ChallengesSeen {
  trials: ExaminedTrial[];
  overfits: Overfit[];
}

const firstFailure = ({ runs }: Challenge) => runs.find(({ passed }) => !passed);

const confirms = ({ evidence, proof }: ExaminedTrial): boolean =>
  evidence !== undefined && !evidence.doubt && !proof.excuse;

/** An item with no red of its own has nothing to fail on, so a challenge of it only has to pass. */
function countsAsReview(trial: ExaminedTrial): boolean {
  const { challenge, problem, proof } = trial;
  return confirms(trial) || problem !== undefined || proof.excuse !== undefined ||
    firstFailure(challenge) !== undefined;
}

function resultOf(trial: ExaminedTrial): ChallengeResult {
  const { challenge, onHead, problem, evidence } = trial;
  const { id, command, files, reviewer } = challenge;
  const onBase = evidence?.onBase.passed ? undefined : evidence?.onBase.tail;
  return {
    id,
    command,
    files: files.map(({ path }) => path),
    reviewer,
    passed: problem === undefined,
    confirms: confirms(trial),
    assertion: (problem ? onHead?.run.tail : firstFailure(challenge)?.tail ?? onBase) || undefined,
  };
}

async function tryAll(plan: ScratchPlan & { job: Job }, earlier: Earlier): Promise<ExaminedTrial[]> {
  const { job, scratch } = plan;
  const holding = earlier.seenBy(passesNow)?.proofs.filter(({ run }) => run.passed).map(({ proof }) => proof) ?? [];
  const sound = new Set(withoutErrors(holding, earlier));
  const byItem = Map.groupBy(job.challenges, ({ item }) => item);
  const trials: ExaminedTrial[] = [];
  for (const proof of holding) {
    for (const challenge of byItem.get(proof.id) ?? []) {
      const trial = await runStored(scratch, job.folder, challenge);
      const watched = earlier.seenBy(watchedRuns)?.items.find(({ item }) => item.id === proof.id);
      const hasFailed = firstFailure(challenge) !== undefined;
      const evidence = trial.onHead && !trial.problem && sound.has(proof)
        ? await examineChallenge(plan, trial.onHead, { proof, watched, hasFailed })
        : undefined;
      trials.push({ ...trial, proof, evidence });
    }
  }
  return trials;
}

export const challenges: Stage<ScratchPlan & { job: Job }, TrialsSeen> = {
  async observe(plan, earlier) {
    const job = { ...plan.job, challenges: [...plan.job.challenges, ...await revertedChallenges(plan.job)] };
    if (job.challenges.length === 0 && !job.contract.require_review) return undefined;
    const trials = await tryAll({ ...plan, job }, earlier);
    const byItem = Map.groupBy(trials, ({ proof }) => proof.id);
    const due = job.contract.require_review ? withoutErrors(reviewableItems(job), earlier) : [];
    const known = new Set(earlier.seenBy(notOverfitted)?.overfits.map(({ location }) => location));
    const overfits = trials.flatMap(({ evidence }) => evidence?.overfits ?? []);
    return {
      trials,
      failing: trials.flatMap(({ challenge, problem, onHead }) =>
        problem ? [{ challenge, problem, assertion: onHead?.run.tail }] : []
      ),
      unreviewed: due.filter(({ id }) => !byItem.get(id)?.some(countsAsReview))
        .map(({ id }) => ({ id, why: byItem.get(id)?.at(-1)?.evidence?.doubt })),
      overfits: [...new Map(overfits.map((each) => [each.location, each])).values()]
        .filter(({ location }) => !known.has(location)),
    };
  },
  rules: [...CHALLENGE_RULES, ...OVERFITTING_RULES],
  note: ({ trials }) => ({
    items: Array.from(Map.groupBy(trials, ({ proof }) => proof.id), ([id, own]) => ({
      id,
      confirmed: own.some(confirms) && own.every(({ problem, evidence }) => !problem && !evidence?.overfits.length),
      challenges: own.map(resultOf),
    })),
  }),
};

/** Where the gate runs no command, it goes by each challenge's last run. */
export const recordedChallenges: Stage<{ job: Job }, ChallengesSeen> = {
  always: true,
  observe({ job }) {
    const items = new Set(reviewableItems(job).map(({ id }) => id));
    const standing = job.challenges.filter(({ item }) => items.has(item));
    return {
      failing: standing.filter((challenge) => holdsItemOpen(challenge, job.ledger.decisions)).map((challenge) => (
        { challenge, problem: "failed when it last ran", assertion: challenge.runs.at(-1)?.tail ?? "" }
      )),
      unreviewed: job.contract.require_review ? unreviewedItems(job).map(({ id }) => ({ id })) : [],
    };
  },
  rules: CHALLENGE_RULES,
};
