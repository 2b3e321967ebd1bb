import type { LedgerRule } from "../rule.ts";

export const outsideScope: LedgerRule = {
  code: "outside-scope",
  severity: "error",
  summary: "Every ledger row is in the scope",
  why: "Work that nobody asked for must not pass for the work that was asked for",
  *check({ scope, items, hasContract }) {
    if (!scope) return;
    const scoped = new Set(scope.map(({ id }) => id));
    const hint = hasContract
      ? "Remove the row, and add the item with `lc amend --add <claim> --reason <why>`"
      : "Remove the row, or freeze a scope that has it";
    for (const { id, location } of items) {
      if (!scoped.has(id)) yield { id, message: "It is in the ledger and not in the scope", hint, location };
    }
  },
};
