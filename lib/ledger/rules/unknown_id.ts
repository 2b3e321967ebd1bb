import { knownIds, type LedgerRule } from "../rule.ts";

export const unknownId: LedgerRule = {
  code: "unknown-id",
  severity: "error",
  summary: "Every verdict names an item of the ledger",
  why: "A mistyped id leaves the real item open, and an invented one pads the result",
  *check(audit) {
    if (audit.strays.length === 0) return;
    const known = knownIds(audit);
    for (const { id, location } of audit.strays) {
      if (known.has(id)) continue;
      const message = id === undefined ? "The verdict has no id" : "The verdict is for an id that the ledger lacks";
      yield { id, message, hint: "Correct the id, or remove the row", location };
    }
  },
};
