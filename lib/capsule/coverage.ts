import { oneLine } from "../../extract/markdown/inline.ts";
import { promisedGuards, promisedSentences } from "./candidates.ts";
import { holds, type Judgement } from "./judge.ts";
import type { Page } from "./page.ts";
import type { Defect } from "./prove.ts";
import { sentenceKey } from "./wording.ts";

/** What reads as a promise in a page, and supports no check. */
export function uncovered(page: Page, judgements: Judgement[]): Defect[] {
  const support = judgements.flatMap(({ outcome }) => outcome && holds(outcome) ? outcome.support : []);
  const byPiece = Map.groupBy(support, ({ piece }) => piece);
  return [...promisedSentences(page), ...promisedGuards(page)]
    .filter(({ piece, text }) => {
      const key = sentenceKey(text);
      return !byPiece.get(piece)?.map((each) => sentenceKey(each.text)).some((other) =>
        other && (key.includes(other) || other.includes(key))
      );
    })
    .sort((a, b) => a.line - b.line)
    .map(({ text, line }) => ({
      code: "uncovered-promise",
      message: `no check covers: ${oneLine(text)}`,
      hint: 'Pin it with "states" or "guard", if it has to be kept',
      location: `${page.path}:${line}`,
    }));
}
