import { listSome } from "../../words.ts";
import { knownIds, type LedgerRule } from "../rule.ts";

export const bulletinScopeUnknown: LedgerRule = {
  code: "bulletin-scope-unknown",
  severity: "error",
  summary: "A bulletin's scope names items of the job",
  why: "A fact addressed to a mistyped item reaches nobody",
  *check(audit) {
    if (!audit.board) return;
    const known = knownIds(audit);
    for (const { id, scope, location } of audit.board.bulletins) {
      const unknown = scope.filter((item) => !known.has(item));
      if (unknown.length === 0) continue;
      yield {
        message: `Bulletin ${id} names an unknown item: ${listSome(unknown)}`,
        hint: "Correct the id",
        location,
      };
    }
  },
};
