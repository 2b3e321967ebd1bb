import { unfoundedExcuse } from "../job/excuses.ts";
import { type Job, lastRun } from "../job/job.ts";
import type { Work } from "../job/work.ts";
import { type CheckRun, hasSummary } from "../proof/check_run.ts";
import type { Provable } from "./check_records.ts";
import type { Tally } from "./tally.ts";

/** Checks the condition of an item's exception. In place there is no `old` run and no `work` to check it on. */
export function judgeExcuse(
  job: Job,
  { id, standing: { excuse, location } }: Provable,
  tally: Tally,
  old?: CheckRun,
  work?: Work,
): void {
  const problem = excuse && unfoundedExcuse(job, id, excuse, { old, work });
  if (problem) tally.fail("excuse-unfounded", { id, ...problem, location });
  else tally.basis.set(id, excuse);
}

/** Whether today's pass lacks the summary that a recorded run of the same proof printed. */
export function lostItsSummary(job: Job, { id, command }: Provable, run: CheckRun): boolean {
  return !hasSummary(run) && ["red", "green"].some((step) => lastRun(job, id, step, command)?.summary);
}
