import { type LedgerRule, withVerdict } from "../rule.ts";

export const partialWithoutMissing: LedgerRule = {
  code: "partial-without-missing",
  severity: "error",
  summary: "A PARTIAL verdict says what is missing",
  why: "Otherwise the next worker has to find out all over again",
  *check(audit) {
    for (const { id, latest: { missing, location } } of withVerdict(audit, "PARTIAL")) {
      if (!missing) {
        yield { id, message: "PARTIAL does not say what is missing", hint: 'Say it in "missing"', location };
      }
    }
  },
};
