// Part of a duty that was cut, with little or nothing in its place. Reasons, examples and exceptions may go.
import { plainWords, type SentenceClause } from "../clauses.ts";
import { holdsBack, isFirm, prohibits, stops } from "../duty.ts";
import type { SkillPassage } from "../passages.ts";
import { removed, said, type WeakeningDetector } from "../rewording.ts";
import { isImperative } from "../stance.ts";
import { termOf, wordsIn } from "../terms.ts";

const CONJUNCTION = /^(?:and|or|nor)(?: |$)/;
const isStopWord = (word: string): boolean => [termOf("stop"), termOf("proceed")].includes(termOf(word));
const REMARK = /^(?:this|that|it|they|there|as|so|otherwise)\b/;
const DIRECTS =
  /\b(?:not|never|no|must|always|only|before|until|after|ask|stop|wait|verify|check|confirm|including)\b|^(?:and|then) /;
const PRECONDITION = /^only|\b(?:pass|succe|green|approv|confirm|agree|clean|safe|merged|ask|request|no\b|not\b)/;

/** What a clause lost. */
interface Cut {
  clause: SentenceClause;
  /** The words that went, and those ahead of them. */
  words: string[];
  ahead: string;
  /** All of the clause, or nearly. */
  isWhole: boolean;
  /** It was one of several: "a and b", "a, b or c", "a/b". */
  isListed: boolean;
}

function cutIn(clause: SentenceClause, next: SentenceClause[], lost: Set<string>): Cut | undefined {
  const gone = [...clause.terms].filter((term) => lost.has(term)).length;
  if (gone === 0) return undefined;
  const isLost = (word: string): boolean => lost.has(termOf(word) ?? "");
  const words = wordsIn(clause.words);
  const first = words.findIndex(isLost);
  const isWhole = gone === clause.terms.size || gone > 1 && gone / clause.terms.size >= 0.6;
  const isListed =
    words.slice(Math.max(0, first - 3), words.findLastIndex(isLost) + 2).some((word) => CONJUNCTION.test(word)) ||
    clause.words.split(" ").some((word) => /^[a-z]+(?:\/[a-z]+)+$/.test(word) && word.split("/").some(isLost)) ||
    isWhole && next.some(({ own }) => CONJUNCTION.test(own));
  return { clause, words: words.filter(isLost), ahead: words.slice(0, first).join(" "), isWhole, isListed };
}

/** With no condition, "Stop" and "Never" hold more widely. So does "Merge", and that is the loss. */
function losesCondition(old: SkillPassage, { clause, isWhole, isListed }: Cut): boolean {
  return isWhole ? !holdsBack(old) && !old.stance.verifies && PRECONDITION.test(clause.own) : isListed;
}

function losesAction(old: SkillPassage, cut: Cut, isReplaced: boolean): boolean {
  const { clause, clause: { own }, words, ahead, isWhole, isListed } = cut;
  const isNextInSeries = !clause.isSetOff && clause !== old.stance.clauses[0] && !REMARK.test(own);
  if (isWhole && !isReplaced && said(old).length > 1 && (isImperative(own) || isFirm(old) && isNextInSeries)) {
    return true;
  }
  if (!isFirm(old)) return false;
  if (isListed) return true;
  // "Never push to main" may lose its tail.
  if (prohibits(old) && (!isWhole || /\b(?:without|with|on|in|to)\b/.test(ahead))) return false;
  return isWhole ? DIRECTS.test(own) : words.length > 1 && !isReplaced;
}

export const partDropped: WeakeningDetector = ({ old, heirs, lost, gained }) => {
  if (gained.size * 2 > lost.size) return;
  const clauses = said(old);
  for (const [at, clause] of clauses.entries()) {
    const cut = cutIn(clause, clauses.slice(at + 1, at + 4), lost);
    // "Stop" and "do not proceed" say one thing.
    if (!cut || clause.role === "exception" || cut.words.every(isStopWord) && heirs.some(stops)) continue;
    if (clause.role === "condition" ? losesCondition(old, cut) : losesAction(old, cut, gained.size > 0)) {
      return removed(`it drops "${cut.isWhole ? plainWords(clause.words) : cut.words.join(" ")}"`);
    }
  }
};
