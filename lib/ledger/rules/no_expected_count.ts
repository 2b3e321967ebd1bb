import type { LedgerRule } from "../rule.ts";

export const noExpectedCount: LedgerRule = {
  code: "no-expected-count",
  severity: "error",
  mode: "done",
  summary: "In mode done, the number of items comes from outside the scope",
  why: "A scope cannot show by itself that it lists every item",
  *check({ scope, expectedCount, recount }) {
    if (!scope || expectedCount !== undefined || recount) return;
    yield {
      message: "Nothing confirms that the scope lists every item",
      hint: "Pass --expect-scope-count N, or --scope-count-cmd with a command that counts the source",
    };
  },
};
