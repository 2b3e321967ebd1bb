import type { LedgerRule } from "../rule.ts";

export const noExpectedCount: LedgerRule = {
  code: "no-expected-count",
  severity: "error",
  mode: "done",
  summary: "Mode done knows the count from outside the scope",
  why: "A scope that vouches for its own length can be short from the start",
  *check({ scope, expectedCount, recount }) {
    if (!scope || expectedCount !== undefined || recount) return;
    yield {
      message: "Nothing confirms that the scope lists every item",
      hint: "Pass --expect-scope-count N, or --scope-count-cmd with a command that counts the source",
    };
  },
};
