import { shorten } from "../../words.ts";
import type { LedgerRule } from "../rule.ts";

export const unknownVerdict: LedgerRule = {
  code: "unknown-verdict",
  severity: "error",
  summary: "A verdict is PASS, FAIL, PARTIAL or BLOCKED",
  why: "Any other word leaves it unclear whether the item is finished",
  *check({ items }) {
    for (const { id, latest } of items) {
      if (!latest || latest.verdict) continue;
      yield {
        id,
        message: `"${shorten(latest.word)}" is not a verdict`,
        hint: "Append a row with PASS, FAIL, PARTIAL or BLOCKED",
        location: latest.location,
      };
    }
  },
};
