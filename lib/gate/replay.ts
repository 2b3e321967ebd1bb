import { type CheckRun, couldNotStart, howItFailed, observed } from "../proof/check_run.ts";
import type { Probe } from "../proof/probe.ts";
import { shorten } from "../words.ts";
import type { Provable } from "./check_records.ts";
import type { Mode } from "./result.ts";
import { type CheckName, detailOf, type Tally } from "./tally.ts";

export function proofProbes(items: readonly Provable[], question: string): Probe[] {
  return items.map(({ id, command }) => ({ command, label: `${question}, ${id}` }));
}

export function failProof(
  { id, standing }: Provable,
  run: CheckRun,
  tally: Tally,
  hint = "Mend the work, or the verdict",
): void {
  const message = `The proof \`${shorten(run.command)}\` ${howItFailed(run)}`;
  tally.fail("proof-failed", { id, message, detail: detailOf(run), hint, location: standing.location });
}

/** Holds each verdict against its proof's run today. */
export function judgeReplays(
  mode: Mode,
  items: readonly Provable[],
  runs: readonly CheckRun[],
  tally: Tally,
): void {
  for (const [at, item] of items.entries()) {
    const { id, standing: { verdict, location } } = item;
    const run = runs[at]!;
    tally.sawProof(id, observed("today", run));
    const agrees = verdict === "PASS" ? run.passed : !run.passed && !run.timedOut && !couldNotStart(run);
    if (agrees) tally.basis.set(id, "replayed");
    else if (mode === "done") failProof(item, run, tally);
    else {
      tally.fail("verdict-disagrees", {
        id,
        message: `The verdict is ${verdict}, and its proof \`${shorten(run.command)}\` ${
          run.passed ? "passes" : howItFailed(run)
        }`,
        detail: detailOf(run),
        hint: "Check the item again, and record the verdict that its proof gives",
        location,
      });
    }
  }
}

/** Notes today's run of the oracle or the suite, which has to pass. */
export function judgeCheck(
  name: CheckName,
  run: CheckRun,
  tally: Tally,
  hint = "Finish the work until it passes",
): boolean {
  tally.sawCheck(name, "today", run);
  tally.remarks.push(`${name} ${run.passed ? "green" : "red"}`);
  if (run.passed) return true;
  tally.fail(`${name}-failed`, {
    message: `The ${name} \`${shorten(run.command)}\` ${howItFailed(run)}`,
    detail: detailOf(run),
    hint,
  });
  return false;
}
