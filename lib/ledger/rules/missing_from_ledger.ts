import type { LedgerRule } from "../rule.ts";

export const missingFromLedger: LedgerRule = {
  code: "missing-from-ledger",
  severity: "error",
  summary: "Every item of the scope is in the ledger",
  why: "Otherwise an unfinished item could be made to disappear",
  *check({ scope = [], items }) {
    const listed = new Set(items.map(({ id }) => id));
    for (const { id, location } of scope) {
      if (id === undefined || listed.has(id)) continue;
      yield {
        id,
        message: "It is in the scope and not in the ledger",
        hint: "Put its row back in the ledger",
        location,
      };
    }
  },
};
