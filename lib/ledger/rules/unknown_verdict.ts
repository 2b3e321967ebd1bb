import { shorten } from "../../words.ts";
import type { Rule } from "../rule.ts";

export const unknownVerdict: Rule = {
  code: "unknown-verdict",
  severity: "error",
  summary: "A verdict is PASS, FAIL, PARTIAL or BLOCKED",
  why: "Any other word leaves it unclear whether the item is finished",
  *check({ items }) {
    for (const { id, standing } of items) {
      if (!standing || standing.verdict) continue;
      yield {
        id,
        message: `"${shorten(standing.word)}" is not a verdict`,
        hint: "Append a row with PASS, FAIL, PARTIAL or BLOCKED",
        location: standing.location,
      };
    }
  },
};
