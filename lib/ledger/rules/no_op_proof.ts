import { shorten } from "../../words.ts";
import { firstStep, ownCheckHint } from "../next_step.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const noOpProof: LedgerRule = {
  code: "no-op-proof",
  severity: "error",
  summary: "A proof is able to fail",
  why: "`true`, `echo` and `… || true` pass whatever the state of the work",
  *check(audit) {
    if (audit.mode === "known" && !audit.hasContract) return;
    for (const { id, latest: { proof, location } } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      if (!proof?.noOp) continue;
      const message = `The proof \`${shorten(proof.command)}\` proves nothing: ${proof.noOp}`;
      const next = audit.mode === "known" ? firstStep("known", id) : undefined;
      yield { id, message, hint: next ? `Run \`${next}\`` : ownCheckHint(id, audit.hasContract), next, location };
    }
  },
};
