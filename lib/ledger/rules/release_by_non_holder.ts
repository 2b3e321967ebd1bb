import { holdingsOf } from "../board.ts";
import type { LedgerRule } from "../rule.ts";

export const releaseByNonHolder: LedgerRule = {
  code: "release-by-non-holder",
  severity: "error",
  summary: "Only its holder releases an item",
  why: "Otherwise a worker could lose its item without being told",
  *check({ board, hasContract }) {
    for (const { row, holder } of holdingsOf(board?.claims).clashes) {
      if (row.event !== "release") continue;
      yield {
        id: row.item,
        message: `${row.role} released it while ${holder ?? "nobody"} held it`,
        hint: hasContract
          ? "Remove the row; a dead worker's item is freed with `lc board release <id> --force --reason <why>`"
          : "Remove the row, or have the holder release the item",
        location: row.location,
      };
    }
  },
};
