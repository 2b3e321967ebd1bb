import { inRecordedOrder } from "../fold.ts";
import { ownCheckHint } from "../next_step.ts";
import { proofOf } from "../proof_of.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const sharedProof: LedgerRule = {
  code: "shared-proof",
  severity: "error",
  mode: "done",
  summary: "Each item has a proof of its own",
  why: "One test that is cited for twenty items shows only that one of them was done. Other spacing or " +
    "quoting, a comment, or a variable in front does not make it another proof",
  *check(audit) {
    const owners = new Map<string, string>();
    for (const { id, latest } of inRecordedOrder(withVerdict(audit, "PASS"))) {
      const { failsUntil, namedTests, location } = latest;
      const proof = proofOf(latest);
      // The gate of a job finds each item's named tests itself.
      if (!proof || proof.noOp || (namedTests.length > 0 && audit.hasContract)) continue;
      // A test that one item wrote ahead is the very proof of the item that makes it pass.
      const key = `${failsUntil.length > 0} ${proof.key}`;
      const owner = owners.get(key);
      if (owner === undefined) owners.set(key, id);
      else {
        const hint = ownCheckHint(id, audit.hasContract);
        yield { id, message: `Its proof is also the proof of ${owner}`, hint, location };
      }
    }
  },
};
