import type { LedgerRule } from "../rule.ts";

export const noBoard: LedgerRule = {
  code: "no-board",
  severity: "error",
  summary: "With --require-board, there is a board",
  why: "A team that kept no board cannot show who did what",
  *check({ requireBoard, board, hasContract }) {
    // An empty claims file is the finding of unclaimed-verdict.
    if (!requireBoard || board?.claims || board?.bulletins.length || board?.messages.length) return;
    const claim = hasContract ? "with `lc next --as <role>`" : "in claims.jsonl";
    yield {
      message: "There are no claims, bulletins or messages beside the ledger",
      hint: `Have workers claim their items ${claim}, or drop --require-board`,
    };
  },
};
