import { Proof } from "../../proof/proof.ts";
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
    for (const { id, latest: { proof, earlier, location } } of withVerdict(audit, "PASS")) {
      const failed = earlier.some(({ word, proofCommand }) =>
        word === "FAIL" && proofCommand !== undefined && new Proof(proofCommand).key === proof?.key
      );
      if (!failed) continue;
      yield {
        id,
        message: "FAIL was raised to PASS with the same proof, and lc did not see it pass",
        hint: "Read the proofs, then add --replay so that lc runs them",
        location,
      };
    }
  },
};
