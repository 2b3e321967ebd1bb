// This folder has a file for each rule that the gate holds the records and the board to, named after its finding.
import { shorten } from "../../words.ts";
import { firstStep } from "../next_step.ts";
import type { LedgerRule } from "../rule.ts";

export const noVerdict: LedgerRule = {
  code: "no-verdict",
  severity: "error",
  summary: "Every item has a verdict",
  why: "An item that nobody looked at is unfinished, whatever the summary says",
  *check({ items, hasContract, mode }) {
    for (const { id, claim, latest, manual, src, location } of items) {
      if (latest) continue;
      yield {
        id,
        message: claim ? `Still open: ${shorten(claim)}` : "Still open",
        hint: hasContract
          ? `Run \`${firstStep(mode, id, { manual, claim })}\``
          : "Check the item, and append its verdict",
        next: hasContract ? firstStep(mode, id, { manual, claim }) : undefined,
        location: src ?? location,
      };
    }
  },
};
