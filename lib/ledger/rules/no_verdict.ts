import { shorten } from "../../words.ts";
import { firstStep } from "../next_step.ts";
import type { Rule } from "../rule.ts";

export const noVerdict: Rule = {
  code: "no-verdict",
  severity: "error",
  summary: "Every item has a verdict",
  why: "An item that nobody looked at is unfinished, whatever the summary says",
  *check({ items, hasContract, mode }) {
    for (const { id, claim, standing, src, location } of items) {
      if (standing) continue;
      yield {
        id,
        message: claim ? `Still open: ${shorten(claim)}` : "Still open",
        hint: hasContract ? `Run \`${firstStep(mode, id)}\`` : "Check the item, and append its verdict",
        location: src ?? location,
      };
    }
  },
};
