import { type Rule, withVerdict } from "../rule.ts";

export const noEvidence: Rule = {
  code: "no-evidence",
  severity: "error",
  summary: "PASS, FAIL and PARTIAL cite evidence",
  why: "A reader cannot confirm a verdict that points at nothing",
  *check(audit) {
    for (const { id, standing } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      if (standing.evidence.some(Boolean)) continue;
      yield {
        id,
        message: `${standing.verdict} without evidence`,
        hint: 'Cite the file and line that show it, in "evidence"',
        location: standing.location,
      };
    }
  },
};
