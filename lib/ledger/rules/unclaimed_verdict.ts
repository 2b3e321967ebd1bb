import { shellQuote } from "../../shell.ts";
import type { LedgerRule } from "../rule.ts";

export const unclaimedVerdict: LedgerRule = {
  code: "unclaimed-verdict",
  severity: "error",
  summary: "Where workers claim items on a board, each item with a verdict was claimed",
  why: "Unclaimed work may have been done twice, or without what the others found",
  *check({ board, judged, hasContract }) {
    if (!board?.claims || judged.length === 0) return;
    if (board.claims.length === 0) {
      const how = hasContract ? " with `lc board claim <id> --as <role>`" : "";
      yield {
        message: "There are verdicts, and not one claim",
        hint: `Claim the items${how}; if one agent did the work, remove the empty file`,
        location: board.claimsPath,
      };
      return;
    }
    // A row with a mistyped event is the finding of bad-claim.
    const claimed = new Set(board.claims.map(({ item, event }) => event !== "release" && item));
    for (const { id, latest: { role, location } } of judged) {
      if (claimed.has(id)) continue;
      const next = hasContract
        ? `lc board claim ${shellQuote(id)} --as ${role ? shellQuote(role) : "<role>"}`
        : undefined;
      const hint = next ? `Run \`${next}\`` : `Have the role that did the work append its claim to ${board.claimsPath}`;
      yield { id, message: "It has a verdict and was never claimed", hint, next, location };
    }
  },
};
