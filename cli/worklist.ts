import type { Remaining } from "../lib/job/status.ts";
import { collapseSpace } from "../lib/words.ts";

const WIDEST_ID = 24;

/** The open items, a line each, with their claims whole. */
export function worklistLines(remaining: readonly Remaining[]): string[] {
  const width = remaining.reduce((widest, { id }) => Math.min(WIDEST_ID, Math.max(widest, id.length)), 0);
  return remaining.map(({ id, state, claim, holder, manual }) =>
    `  ${id.padEnd(width)}  ${state.padEnd(4)}  ${collapseSpace(claim)}${manual ? "  [manual]" : ""}${
      holder ? `  [held by ${holder}]` : ""
    }`
  );
}
