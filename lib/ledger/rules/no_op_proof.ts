import { shorten } from "../../words.ts";
import { firstStep, ownCheckHint } from "../next_step.ts";
import { type Rule, withVerdict } from "../rule.ts";

export const noOpProof: Rule = {
  code: "no-op-proof",
  severity: "error",
  summary: "A proof is able to fail",
  why: "`true`, `echo` and `… || true` pass whatever the state of the work",
  *check(audit) {
    if (audit.mode === "known" && !audit.hasContract) return;
    for (const { id, standing: { proof, location } } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      if (!proof?.noOp) continue;
      const message = `The proof \`${shorten(proof.command)}\` proves nothing: ${proof.noOp}`;
      const hint = audit.mode === "done" ? ownCheckHint(id, audit.hasContract) : `Run \`${firstStep("known", id)}\``;
      yield { id, message, hint, location };
    }
  },
};
