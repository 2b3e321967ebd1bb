import { Refusal } from "../errors.ts";
import type { Excuse } from "../ledger/rows.ts";
import { isRunnerSettings } from "../proof/check_names.ts";
import type { CheckRun } from "../proof/check_run.ts";
import { DODGED, wasDodged } from "../proof/failures.ts";
import { neverRedHint } from "../proof/never_red.ts";
import { withChecksOf } from "../proof/transplant.ts";
import { shellQuote } from "../shell.ts";
import { listSome } from "../words.ts";
import { unfoundedExcuse } from "./excuses.ts";
import type { Job } from "./job.ts";
import { type Pace, withJobLab } from "./job_lab.ts";
import { type RecordedRun, recordRun } from "./runs.ts";
import { refusalAfter } from "./step.ts";
import type { Work } from "./work.ts";

/** A passing run that `lc green` is about to record. */
export interface Claimed {
  id: string;
  run: CheckRun;
  red: RecordedRun | undefined;
  /** The red's tree, where this machine has it. */
  redTree: string | undefined;
  excuse: Excuse | undefined;
}

function redAgain(id: string, { command }: CheckRun): string {
  const red = `lc red ${shellQuote(id)} -- ${shellQuote(command)}`;
  return `Undo the change for a moment, run \`${red}\`, and make it again`;
}

/** In place there is no old source to ask, so the recorded red has to be of this very check. */
export async function requireSameChecks(
  { trees, checkFiles, today }: Work,
  { id, run, red, redTree }: Claimed,
): Promise<void> {
  const again = redAgain(id, run);
  if (!red || !redTree) {
    throw new Refusal(
      `This job runs in place, where a recorded red is the only proof, and ${id} has none`,
      again,
    );
  }
  const changed = (await trees.diff(redTree, today))
    .filter(({ path, before }) => checkFiles.today.has(path) && (before || red.load_error || isRunnerSettings(path)));
  if (changed.length === 0) return;
  throw new Refusal(
    `Check files changed between the red and now: ${listSome(changed.map(({ path }) => path))}`,
    again,
  );
}

/** Asks question 2 at the step, where the recorded red does not already answer it. */
export async function askEarly(job: Job, work: Work, claimed: Claimed, pace: Pace): Promise<void> {
  const { trees, checkFiles, base, today } = work;
  const { id, run, redTree, excuse } = claimed;
  if (excuse === "check-only") return;
  const atRed = excuse ? undefined : redTree;
  if (atRed && await withChecksOf(trees, checkFiles.today, today, atRed) === atRed) return;

  const source = atRed ?? base;
  const tree = await withChecksOf(trees, checkFiles.today, today, source);
  const probe = { command: run.command, label: `${id} on the old source`, cutOffBy: run };
  const old = await withJobLab(job, trees, today, pace, (lab) => lab.runOne(tree, probe));
  const refusal = judge(job, work, claimed, old, source !== base);
  await recordRun(job.folder, { item: id, step: "frozen", tree, refused: refusal !== undefined }, old);
  if (refusal) throw refusal;
}

function judge(
  job: Job,
  { checks, checkFiles }: Work,
  { id, run, excuse }: Claimed,
  old: CheckRun,
  atRed: boolean,
): Refusal | undefined {
  if (excuse) {
    const unfounded = unfoundedExcuse(job, id, excuse, { old });
    return unfounded && refusalAfter(old, unfounded.message, unfounded.hint);
  }
  if (old.passed) {
    const hint = neverRedHint(id, run.command, checks.filter(checkFiles.mayBeDeliverable));
    const where = atRed ? "the source as it was at the red" : "the frozen source";
    const early = atRed ? `. Was the change already there at the red? ${redAgain(id, run)}` : "";
    return new Refusal(
      `The check also passes on ${where}, so it shows nothing about the change`,
      hint + early,
    );
  }
  const dodged = wasDodged(old, run);
  return dodged && refusalAfter(run, `The check ${DODGED[dodged]}`, "Make the test run, and pass");
}
