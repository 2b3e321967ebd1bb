import { recordTrial, runStored } from "../challenge/stored_run.ts";
import { Refusal } from "../errors.ts";
import { withScratch } from "../gate/plans/job_commands.ts";
import { CHALLENGE_OFFER } from "../gate/rules/challenges.ts";
import { CHALLENGE_FAILS, holdsItemOpen } from "../job/challenges.ts";
import type { Job } from "../job/job.ts";
import type { Execution } from "../job/job_runner.ts";
import { decideStep } from "../ledger/next_step.ts";
import type { Changes } from "../proof/changes.ts";
import { shellQuote } from "../shell.ts";
import { refusalAfter } from "./step.ts";

/** Runs an item's open challenges again, and refuses its green while one fails. */
export async function requireChallengesPass(
  job: Job,
  id: string,
  changes: Changes,
  execution: Execution,
): Promise<void> {
  const open = job.challenges.filter((each) => each.item === id && holdsItemOpen(each, job.ledger.decisions));
  if (open.length === 0) return;
  const refusals: Refusal[] = [];
  await withScratch(job, changes, execution, async ({ scratch }) => {
    for (const challenge of open) {
      const trial = await runStored(scratch, job.folder, challenge);
      await recordTrial(job.folder, trial);
      const { onHead, problem } = trial;
      if (problem === undefined) continue;
      const message = `${id} is not green: the challenge ${challenge.id} ${problem}`;
      const { lead, question } = CHALLENGE_OFFER;
      const waiver = decideStep(question, [open.length > 1 ? challenge.id : id], CHALLENGE_FAILS);
      const remedy = onHead ? "Fix the code so that it passes" : "Put it back as it was recorded";
      const hint = `${remedy}, then run \`lc green ${shellQuote(id)}\`. ${lead}: \`${waiver}\``;
      refusals.push(onHead ? refusalAfter(onHead.run, message, hint) : new Refusal(message, hint));
    }
  });
  if (refusals[0]) throw refusals[0];
}
