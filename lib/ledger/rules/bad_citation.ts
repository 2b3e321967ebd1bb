import { shorten } from "../../words.ts";
import type { LedgerRule } from "../rule.ts";

export const badCitation: LedgerRule = {
  code: "bad-citation",
  severity: "error",
  summary: "Every citation in evidence and fix resolves",
  why: "A path that nobody opens may as well be invented",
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
