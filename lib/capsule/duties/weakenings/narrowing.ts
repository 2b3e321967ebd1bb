// Words that were added to a duty, so that it holds in fewer cases.
import { plainWords, type SentenceClause } from "../clauses.ts";
import { dutyOf, holdsBack, isFirm, prohibits, stemOf } from "../duty.ts";
import type { SkillPassage } from "../passages.ts";
import { hasMore, matchesIn, NARROWING, said, UNIVERSAL, weakened, type WeakeningDetector } from "../rewording.ts";
import { shareOf, termsIn } from "../terms.ts";

const JOINT = /(?<![\w-])(?=(or|and|for|on|in|to|during|without|with) (.+))/g;

export const scopeNarrowed: WeakeningDetector = ({ old, before, after, lost, gained }) => {
  const word = matchesIn(after, NARROWING).find((each) => !before.includes(each));
  const isInsertion = isFirm(old) && lost.size === 0;
  if (word && gained.size < 4 && (isInsertion || hasMore(UNIVERSAL, before, after))) {
    return weakened(`"${word}" narrows it`);
  }
};

function conditionsOf(passages: SkillPassage[]): SentenceClause[] {
  return passages.flatMap((each) => each.leadIn?.leads ? [each, each.leadIn] : each).flatMap(said)
    .filter(({ role }) => role === "condition");
}

export const conditionAdded: WeakeningDetector = ({ old, now, sources, lost, gained }) => {
  if (!isFirm(old) || lost.size > 1 || conditionsOf([now]).length <= conditionsOf(sources).length) return;
  const condition = conditionsOf([now]).find(({ terms }) => shareOf(terms, gained) >= 0.6);
  const addsConsent = !prohibits(old) && /\b(?:confirm|approv|agree|consent)/.test(condition?.own ?? "");
  if (condition && !addsConsent) return weakened(`it now holds only "${plainWords(condition.words)}"`);
};

/** Whether new words that are joined to a clause by `joint` let the reader off. */
function loosens(old: SkillPassage, { role, words }: SentenceClause, joint: string): boolean {
  const isCondition = role === "condition" || dutyOf(old) === "condition" && !old.leads;
  const isBrake = holdsBack(old) || holdsBack(stemOf(old) ?? old);
  if (joint === "and") return isCondition && isBrake;
  if (joint === "or") return role === "exception" || (isCondition ? !isBrake : old.stance.orders && !prohibits(old));
  // "Never push" became "Never push to main".
  return prohibits(old) && role === "main" && shareOf(termsIn(words), old.terms) > 0;
}

export const wayAdded: WeakeningDetector = ({ old, now, lost, gained }) => {
  if (!isFirm(old) || lost.size > 0 || gained.size === 0) return;
  for (const clause of said(now)) {
    for (const [, joint = "", rest = ""] of clause.words.matchAll(JOINT)) {
      const added = termsIn(rest.split(/ (?:and|or|before|after) /)[0]!);
      if (shareOf(added, gained) < (joint === "and" ? 0.5 : 1) || !loosens(old, clause, joint)) continue;
      return weakened(`"${joint} ${plainWords(rest)}" ${joint === "or" ? "opens another way" : "narrows it"}`);
    }
  }
};
