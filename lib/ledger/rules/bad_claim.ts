import { knownIds, type LedgerRule } from "../rule.ts";

export const badClaim: LedgerRule = {
  code: "bad-claim",
  severity: "error",
  summary: "A claim names an item of the job, a role, and the event claim or release",
  why: "A claim on an item that does not exist protects nothing",
  *check(audit) {
    if (!audit.board?.claims) return;
    const known = knownIds(audit);
    const hint = `Fix the row${audit.hasContract ? "; `lc board claim` writes valid ones" : ""}`;
    for (const { item, role, event, location } of audit.board.claims) {
      if (item === undefined || role === undefined || (event !== "claim" && event !== "release")) {
        yield {
          id: item,
          message: 'A claim needs "item", "role", and "event": "claim" or "release"',
          hint,
          location,
        };
      } else if (!known.has(item)) {
        yield { id: item, message: `The ${event} is for an unknown item`, hint, location };
      }
    }
  },
};
