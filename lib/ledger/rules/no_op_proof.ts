import { Proof } from "../../proof/proof.ts";
import { shorten } from "../../words.ts";
import { firstStep, ownCheckHint } from "../next_step.ts";
import { proofOf } from "../proof_of.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const noOpProof: LedgerRule = {
  code: "no-op-proof",
  severity: "error",
  summary: "A proof is able to fail",
  why: "`true`, `echo` and `… || true` pass whatever the state of the work",
  *check(audit) {
    if (audit.mode === "known" && !audit.hasContract) return;
    for (const { id, latest } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      const { attestation, location } = latest;
      const proof = attestation?.command === undefined ? proofOf(latest) : new Proof(attestation.command);
      if (!proof?.noOp) continue;
      const message = `The proof \`${shorten(proof.command)}\` proves nothing: ${proof.noOp}`;
      const next = audit.mode === "known" || attestation
        ? firstStep(audit.mode, id, { manual: attestation !== undefined })
        : undefined;
      yield { id, message, hint: next ? `Run \`${next}\`` : ownCheckHint(id, audit.hasContract), next, location };
    }
  },
};
