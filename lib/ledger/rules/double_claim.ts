import { holdingsOf } from "../board.ts";
import type { LedgerRule } from "../rule.ts";

export const doubleClaim: LedgerRule = {
  code: "double-claim",
  severity: "error",
  summary: "An item has one holder at a time",
  why: "Two workers on one item overwrite each other",
  *check({ board }) {
    for (const { row, holder } of holdingsOf(board?.claims).clashes) {
      if (row.event !== "claim") continue;
      yield {
        id: row.item,
        message: `${row.role} claimed it while ${holder} held it`,
        hint: "Settle who has the item, and remove the other claim",
        location: row.location,
      };
    }
  },
};
