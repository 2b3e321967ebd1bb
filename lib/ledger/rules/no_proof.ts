import { type Rule, withVerdict } from "../rule.ts";

export const noProof: Rule = {
  code: "no-proof",
  severity: "error",
  summary: "PASS, FAIL and PARTIAL name the command that showed it",
  why: "A verdict from reading alone is an opinion",
  *check(audit) {
    for (const { id, standing } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      if (standing.proof) continue;
      yield {
        id,
        message: `${standing.verdict} without a proof`,
        hint: 'Run a command that checks the item, and record it as "proof_cmd"',
        location: standing.location,
      };
    }
  },
};
