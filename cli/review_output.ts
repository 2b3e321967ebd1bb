import { formatDuration } from "../lib/duration.ts";
import type { ReviewedItem, ReviewResult } from "../lib/agent/review/review.ts";
import { describeOpen } from "../lib/job/review.ts";
import { count } from "../lib/words.ts";
import type { Io } from "./io.ts";

function whyUnconfirmed({ timedOut, exit }: ReviewedItem): string {
  return `the reviewer ${timedOut ? "ran out of time" : exit === 0 ? "recorded no challenge" : `exited ${exit}`}`;
}

export function printReviewed(item: ReviewedItem, done: number, total: number, io: Io): void {
  const { id, state, ms, log } = item;
  const why = state === "unconfirmed" && whyUnconfirmed(item);
  io.err(
    [`review ${done}/${total}: ${id} ${state}`, why, formatDuration(ms / 1000), `log ${log}`].filter(Boolean).join(
      " · ",
    ),
  );
}

export function printReview({ passed, items, earlier, open, next }: ReviewResult, io: Io): void {
  for (const challenge of open) io.err(`${challenge.item}: ${describeOpen(challenge).join("\n    ")}`, "red");
  const parts = [
    count(items.length + earlier.length, "item"),
    ...Array.from(Map.groupBy(items, ({ state }) => state), ([state, { length }]) => `${length} ${state}`),
    ...earlier.length > 0 ? [`${earlier.length} reviewed before`] : [],
    io.next(next),
  ];
  io.err(`REVIEW ${passed ? "PASSED" : "FAILED"} — ${parts.join(" · ")}`, passed ? "green" : "red");
}
