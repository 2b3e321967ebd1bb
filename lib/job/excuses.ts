import { decideStep } from "../ledger/next_step.ts";
import { type Excuse, settles } from "../ledger/rows.ts";
import { type CheckRun, howItFailed } from "../proof/check_run.ts";
import { shellQuote } from "../shell.ts";
import { type Job, lastRun } from "./job.ts";
import { productChanges, type Work } from "./work.ts";

/** Why an exception does not apply, as far as `known` tells: what changed, and the proof's run on the old source. */
export function unfoundedExcuse(
  job: Job,
  id: string,
  excuse: Excuse,
  { work, old }: { work?: Work; old?: CheckRun },
): { message: string; hint: string } | undefined {
  const because = (cause: string, hint: string): { message: string; hint: string } => ({
    message: `--${excuse} does not hold: ${cause}`,
    hint,
  });
  if (excuse === "check-only") {
    return work?.checks.length === 0 ? because("no check file has changed", "Write the test first") : undefined;
  }
  if (old && !old.passed) {
    const green = `lc green ${shellQuote(id)} -- ${shellQuote(old.command)}`;
    return because(
      `on the frozen source the check ${howItFailed(old)}`,
      `Run \`${green}\`: a check that fails there needs no excuse`,
    );
  }
  if (excuse === "preserves") {
    return work && productChanges(job, work).length === 0
      ? because("no source file has changed", "Make the change first")
      : undefined;
  }
  if (!lastRun(job, id, "red") || job.ledger.decisions.some((decision) => settles(decision, id))) {
    return undefined;
  }
  return because(
    "it was seen red, and no decision says why",
    `Run \`${decideStep(`Why was ${id} red, if it already held?`, [id])}\``,
  );
}
