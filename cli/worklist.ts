import { describeOpen } from "../lib/job/review.ts";
import type { Remaining } from "../lib/job/status.ts";
import { collapseSpace } from "../lib/words.ts";

const WIDEST_ID = 24;

/** The open items, a line each with its claim whole, and below it any challenge that fails. */
export function worklistLines(remaining: readonly Remaining[]): string[] {
  const width = remaining.reduce((widest, { id }) => Math.min(WIDEST_ID, Math.max(widest, id.length)), 0);
  return remaining.flatMap(({ id, state, claim, holder, manual, challenges = [] }) => [
    `  ${id.padEnd(width)}  ${state.padEnd(4)}  ${collapseSpace(claim)}${manual ? "  [manual]" : ""}${
      holder ? `  [held by ${holder}]` : ""
    }`,
    ...challenges.flatMap(describeOpen).map((line) => `      ${line}`),
  ]);
}
