import { type LedgerRule, withVerdict } from "../rule.ts";

export const noEvidence: LedgerRule = {
  code: "no-evidence",
  severity: "error",
  summary: "PASS, FAIL and PARTIAL cite evidence",
  why: "A reader cannot confirm a verdict that points at nothing",
  *check(audit) {
    for (const { id, latest } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      if (latest.evidence.some(Boolean) || latest.attestation) continue;
      yield {
        id,
        message: `${latest.verdict} without evidence`,
        hint: 'Cite the file and line that show it, in "evidence"',
        location: latest.location,
      };
    }
  },
};
