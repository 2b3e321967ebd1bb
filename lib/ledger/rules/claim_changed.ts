import { collapseSpace, shorten } from "../../words.ts";
import type { LedgerRule } from "../rule.ts";

export const claimChanged: LedgerRule = {
  code: "claim-changed",
  severity: "error",
  summary: "Each claim in the ledger has the same words as in the scope",
  why: "A claim that was reworded may be easier to meet than the one that was frozen",
  *check({ scope = [], items }) {
    const frozen = new Map(scope.toReversed().map(({ id, claim }) => [id, claim]));
    for (const { id, claim, location } of items) {
      const wanted = frozen.get(id);
      if (!claim || !wanted || claim === wanted || collapseSpace(claim) === collapseSpace(wanted)) continue;
      yield {
        id,
        message: "The ledger's claim differs from the scope's",
        detail: `scope:  ${shorten(wanted, 300)}\nledger: ${shorten(claim, 300)}`,
        hint: "Restore the scope's words in the ledger",
        location,
      };
    }
  },
};
