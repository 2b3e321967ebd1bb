import { proofOf } from "../proof_of.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const raisedUnseen: LedgerRule = {
  code: "raised-unseen",
  severity: "error",
  mode: "done",
  summary: "A FAIL becomes a PASS with the same proof only if lc sees that proof pass",
  why: "Appending PASS under an inconvenient FAIL takes one line and no work. A BLOCKED between the two " +
    "makes no difference",
  *check(audit) {
    if (audit.runsProofs) return;
    for (const { id, latest } of withVerdict(audit, "PASS")) {
      const proof = proofOf(latest);
      const failed = proof && latest.earlier.some((row) => row.word === "FAIL" && proofOf(row)?.key === proof.key);
      if (!failed) continue;
      yield {
        id,
        message: "FAIL was raised to PASS with the same proof, and lc did not see it pass",
        hint: "Read the proofs, then add --replay so that lc runs them",
        location: latest.location,
      };
    }
  },
};
