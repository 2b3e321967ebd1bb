import { readMessageType } from "../board.ts";
import type { LedgerRule } from "../rule.ts";

export const unknownBulletin: LedgerRule = {
  code: "unknown-bulletin",
  severity: "error",
  summary: "A PUBLISHED message names a bulletin that exists",
  why: "The receiver would look for a fact that was never written down",
  *check({ board, hasContract }) {
    const published = new Set(board?.bulletins.map(({ id }) => id));
    for (const { type, location } of board?.messages ?? []) {
      const message = readMessageType(type);
      if (message?.kind !== "PUBLISHED" || published.has(message.subject)) continue;
      yield {
        message: `There is no bulletin ${message.subject}`,
        hint: hasContract ? "Publish it with `lc board publish`" : "Correct the id, or append the bulletin",
        location,
      };
    }
  },
};
