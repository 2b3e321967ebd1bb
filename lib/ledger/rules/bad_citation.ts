import { shorten } from "../../words.ts";
import type { LedgerRule } from "../rule.ts";

export const badCitation: LedgerRule = {
  code: "bad-citation",
  severity: "error",
  summary: "Every place that a verdict cites as its evidence or fix exists",
  why: "A reader has to be able to open what is cited. Write `path`, `path:3`, `path:3-9`, `path:3,7-9`, " +
    "`path#L3` or `path::name` for a file inside the root. A last remark in brackets is fine, and a URL " +
    "is not fetched",
  *check({ judged, badCitations, hasContract }) {
    if (badCitations.size === 0) return;
    for (const { id, latest: { evidence, fix, derived, location } } of judged) {
      // Evidence that is all blank is another rule's finding.
      for (const citation of new Set([...evidence.some(Boolean) ? evidence : [], ...fix])) {
        const problem = badCitations.get(citation);
        if (!problem || (hasContract && derived.includes(citation))) continue;
        yield {
          id,
          message: `Cannot resolve "${shorten(citation)}": ${problem}`,
          hint: "Cite a place that exists, as path, path:line, path:from-to or path::test",
          location,
        };
      }
    }
  },
};
