import { promisedGuards, promisedSentences } from "./candidates.ts";
import { holds, type Judgement } from "./judge.ts";
import type { Page } from "./page.ts";
import { sentenceKey } from "./wording.ts";

export interface PageCoverage {
  path: string;
  /** What reads as a promise, and supports no check. */
  uncovered: { line: number; text: string }[];
}

export function coverageOf(page: Page, judgements: Judgement[]): PageCoverage {
  const support = judgements.flatMap(({ outcome }) => outcome && holds(outcome) ? outcome.support : []);
  const byPiece = Map.groupBy(support, ({ piece }) => piece);
  const uncovered = [...promisedSentences(page), ...promisedGuards(page)]
    .filter(({ piece, text }) => {
      const key = sentenceKey(text);
      return !byPiece.get(piece)?.map((each) => sentenceKey(each.text)).some((other) =>
        other && (key.includes(other) || other.includes(key))
      );
    })
    .sort((a, b) => a.line - b.line);
  return { path: page.path, uncovered };
}
