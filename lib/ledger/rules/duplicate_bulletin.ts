import type { LedgerRule } from "../rule.ts";

export const duplicateBulletin: LedgerRule = {
  code: "duplicate-bulletin",
  severity: "error",
  summary: "Each bulletin has an id of its own",
  why: "A worker says which bulletins it has seen by their ids",
  *check({ board }) {
    const seen = new Set<string>();
    for (const { id, location } of board?.bulletins ?? []) {
      if (id !== undefined && !seen.has(id)) seen.add(id);
      else {
        const message = id === undefined ? "The bulletin has no id" : `The bulletin id ${id} is used twice`;
        yield { message, hint: 'Give it a new id; to correct a bulletin, name it in "supersedes"', location };
      }
    }
  },
};
