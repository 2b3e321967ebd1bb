import { formatDuration } from "../lib/duration.ts";
import type { LoopEnding, LoopResult, Round } from "../lib/agent/loop/terms.ts";
import { count, listSome, quoteLines } from "../lib/words.ts";
import type { Io } from "./io.ts";

const MOST_FINDINGS = 10;

const NEXT: Record<Exclude<LoopEnding["ended"], "passed">, string> = {
  "paused": "record the answer with `lc decide`, or run `lc pause --end`; then run the loop again",
  "unreviewed": "read the reviewer's log, and run the loop again",
  "stalled": "read the last round's output, and run lc status",
  "max-rounds": "run the loop again; it goes on where it stopped",
  "max-time": "run the loop again; it goes on where it stopped",
};

export function printRound(round: Round, lastLines: string, io: Io): void {
  const { number, advanced, left, total, exit, timedOut, gatePassed, ms, log } = round;
  const idle = advanced.length === 0;
  io.err(
    [
      `round ${number}: ${total - left} of ${count(total, "item")}`,
      idle ? "none advanced" : `advanced ${listSome(advanced)}`,
      timedOut ? "the agent ran out of time" : exit !== 0 && `the agent exited ${exit}`,
      gatePassed !== undefined && `gate ${gatePassed ? "passed" : "failed"}`,
      formatDuration(ms / 1000),
    ].filter(Boolean).join(" · "),
  );
  if (idle && lastLines) io.err(`${quoteLines(lastLines)}\n    (whole output: ${log})`, "dim");
}

/** Ends with the gate's exit line after a pass, and otherwise with what stopped the loop. */
export function printEnding({ ended, why, gate, remaining, total }: LoopResult, io: Io): void {
  for (const finding of gate?.findings.slice(0, MOST_FINDINGS) ?? []) io.finding(finding);
  if (gate) io.err(gate.exitLine, gate.passed ? "green" : "red");
  if (ended === "passed") return;
  io.err(
    `LOOP STOPPED — ${why} · ${remaining.length} of ${count(total, "item")} left · ${io.next(NEXT[ended])}`,
    "red",
  );
}
