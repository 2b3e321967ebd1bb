import { type LedgerRule, withVerdict } from "../rule.ts";

export const blockedWithoutReason: LedgerRule = {
  code: "blocked-without-reason",
  severity: "error",
  summary: "A BLOCKED verdict gives its reason",
  why: "A person has to be able to lift the block, or to dispute it",
  *check(audit) {
    for (const { id, latest: { blockedReason, location } } of withVerdict(audit, "BLOCKED")) {
      if (!blockedReason) {
        yield { id, message: "BLOCKED without a reason", hint: 'Give it in "blocked_reason"', location };
      }
    }
  },
};
