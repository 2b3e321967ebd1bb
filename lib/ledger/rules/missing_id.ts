import type { LedgerRule } from "../rule.ts";

export const missingId: LedgerRule = {
  code: "missing-id",
  severity: "error",
  summary: "Every row of the scope and the ledger has an id",
  why: "A row without one can never get a verdict, so it would drop out unseen",
  *check({ scope = [], rows }) {
    for (const { id, location } of [...scope, ...rows]) {
      if (id === undefined) yield { message: "The row has no id", hint: "Give the row an id", location };
    }
  },
};
