import type { LedgerRule } from "../rule.ts";

export const duplicateId: LedgerRule = {
  code: "duplicate-id",
  severity: "error",
  summary: "No id appears twice in the scope, or twice in the ledger",
  why: "A repeated row pads the count, and one verdict would finish both",
  *check({ scope = [], rows }) {
    const hint = "Give each item its own id";
    for (const file of [scope, rows]) {
      const first = new Map<string, string>();
      for (const { id, location } of file) {
        if (id === undefined) continue;
        const earlier = first.get(id);
        if (earlier === undefined) first.set(id, location);
        else yield { id, message: `The id is also at ${earlier}`, hint, location };
      }
    }
  },
};
