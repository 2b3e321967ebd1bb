import { type LedgerRule, withVerdict } from "../rule.ts";

export const noFix: LedgerRule = {
  code: "no-fix",
  severity: "error",
  mode: "done",
  summary: "In mode done, PASS names a fix that was verified",
  why: "An item with no change behind it was not delivered by this job",
  *check(audit) {
    for (const { id, latest: { fix, noChange, fixPassed, attestation, location } } of withVerdict(audit, "PASS")) {
      if (noChange || attestation || (fix.length > 0 && fixPassed)) continue;
      yield {
        id,
        message: fix.length > 0 ? 'Its fix lacks "fix_verdict": "PASS"' : "PASS without a fix",
        hint: 'Record "fix" and "fix_verdict": "PASS"; or, if it already held, "fix": "none" and "no_change_reason"',
        location,
      };
    }
  },
};
