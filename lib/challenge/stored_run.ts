import { type Challenge, readStored } from "../job/challenges.ts";
import { recordOutcome } from "../job/review.ts";
import { type ChallengeRun, type ChallengeTrees, replacedSource, runChallenge, whyFailing } from "./run_challenge.ts";

/** What became of a stored challenge. One whose record was changed is not run. */
export interface Trial {
  challenge: Challenge;
  onHead?: ChallengeRun;
  /** Why it does not hold, to follow "the challenge". */
  problem?: string;
}

export async function recordTrial(folder: string, { challenge, onHead, problem }: Trial): Promise<void> {
  if (onHead) await recordOutcome(folder, challenge, onHead.run, problem === undefined);
}

/** Runs a challenge from the job's `folder` again. */
export async function runStored(site: ChallengeTrees, folder: string, challenge: Challenge): Promise<Trial> {
  const unusable = (why: string): Trial => ({ challenge, problem: `cannot be run: ${why}` });
  if (challenge.recordProblem) return unusable(challenge.recordProblem);
  const files = [];
  for (const file of challenge.files) {
    const bytes = readStored(folder, file);
    if (!bytes) return unusable(`its copy of ${file.path} was edited or removed`);
    files.push({ ...file, bytes });
  }
  const replaced = await replacedSource(site, { ...challenge, files });
  if (replaced) return unusable(`its file ${replaced} would replace source`);
  const onHead = await runChallenge(site, { ...challenge, files });
  return { challenge, onHead, problem: whyFailing(onHead.run, challenge.tests) };
}
