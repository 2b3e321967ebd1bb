import type { Rule } from "../rule.ts";

export const noBoard: Rule = {
  code: "no-board",
  summary: "With --require-board, there is a board",
  why: "A team that kept no board cannot show who did what",
  *check({ requireBoard, board }) {
    if (!requireBoard || board) return;
    yield {
      message: "There is no claims.jsonl, bulletin.jsonl or messages.jsonl beside the ledger",
      hint: "Have workers take items with `lc next --as <role>`, or drop --require-board",
    };
  },
};
