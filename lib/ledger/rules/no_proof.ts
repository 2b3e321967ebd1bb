import { type LedgerRule, withVerdict } from "../rule.ts";

export const noProof: LedgerRule = {
  code: "no-proof",
  severity: "error",
  summary: "PASS, FAIL and PARTIAL name the command that showed it",
  why: "A verdict from reading alone is an opinion",
  *check(audit) {
    for (const { id, latest } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      if (latest.proofCommand || latest.attestation) continue;
      yield {
        id,
        message: `${latest.verdict} without a proof`,
        hint: 'Run a command that checks the item, and record it as "proof_cmd"',
        location: latest.location,
      };
    }
  },
};
