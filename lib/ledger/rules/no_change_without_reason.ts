import { type LedgerRule, withVerdict } from "../rule.ts";

export const noChangeWithoutReason: LedgerRule = {
  code: "no-change-without-reason",
  severity: "error",
  mode: "done",
  summary: "An item that passes with no change, or with no check that failed first, says why",
  why: "It is an exception, and the reader has to be able to judge it",
  *check(audit) {
    for (const { id, latest: { excuse, excuseReason, noChange, location } } of withVerdict(audit, "PASS")) {
      if (!excuse || excuseReason) continue;
      yield {
        id,
        message: `${noChange ? '"fix": "none"' : `"${excuse}"`} comes without a reason`,
        hint: `Give it in "${noChange ? "no_change_reason" : "excuse_reason"}"`,
        location,
      };
    }
  },
};
