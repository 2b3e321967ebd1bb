import { candidatesIn, type PinCandidate } from "./candidates.ts";
import { skillPassagesOf } from "./duties/passages.ts";
import { type Judgement, supportIn } from "./judge.ts";
import type { CheckedPage } from "./page.ts";
import { sentenceKey } from "./wording.ts";

export interface PageCoverage {
  path: string;
  /** How many sentences, table rows, commands and restrictions it has. */
  passages: number;
  /** How many of them read as promises. */
  promises: number;
  /** Those that support no check. */
  uncovered: PinCandidate[];
}

export function coverageOf(page: CheckedPage, judgements: Judgement[]): PageCoverage {
  const byPiece = Map.groupBy(supportIn(judgements), ({ piece }) => piece);
  const candidates = candidatesIn(page);
  const uncovered = candidates.filter(({ piece, text }) => {
    const key = sentenceKey(text);
    return !byPiece.get(piece)?.map((each) => sentenceKey(each.text))
      .some((other) => other && (key.includes(other) || other.includes(key)));
  });
  const passages = skillPassagesOf(page).filter(({ kind }) => kind !== "heading").length +
    candidates.filter((each) => "setting" in each).length;
  return { path: page.path, passages: Math.max(passages, candidates.length), promises: candidates.length, uncovered };
}
