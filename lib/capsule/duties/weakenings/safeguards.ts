// What held the reader back, and is no longer in the sentence.
import type { SentenceClause } from "../clauses.ts";
import { asks, bannedBy, dutyOf, isFirm, prohibits, stemOf, stops } from "../duty.ts";
import type { SkillPassage } from "../passages.ts";
import {
  GATE,
  hasMore,
  NEGATION,
  removed,
  said,
  STRICT_WORD,
  UNIVERSAL,
  weakened,
  type WeakeningDetector,
} from "../rewording.ts";
import { shareOf, termsIn } from "../terms.ts";

/** To forbid one of these is to order the thing itself. */
const EVASIONS = termsIn("skip forget ignore miss neglect leave guess fail hesitate proceed");
const EXCLUDES = /\b(?:only|just|solely|exclusively|unless|until|limit\w*|restrict\w*)\b/;
const QUOTED_WORD = /(?<=(?<!\w)['"`“‘])\w+(?=['"`”’](?!\w))/g;

export const confirmationLost: WeakeningDetector = ({ old, heirs, nearby, after }) => {
  if (dutyOf(old) !== "confirmation step" || [...heirs, ...nearby].some(asks)) return;
  // "Never push" is stricter than "Never push without asking".
  const isBannedOutright = prohibits(old) && heirs.some(prohibits) && !/\b(?:without|unless|until)\b/.test(after);
  if (!isBannedOutright && !/\b(?:confirm|wait)\b/.test(after)) {
    return removed("it no longer waits for a person's answer");
  }
};

export const stopLost: WeakeningDetector = ({ old, heirs, nearby, after }) => {
  if (!stops(old) || [...heirs, ...nearby].some((each) => stops(each) || prohibits(each))) return;
  if (!/\b(?:only|until|wait)\b/.test(after)) return removed("it no longer stops");
};

/** In "Push without asking" the negation is not of the verb, while in "Go on without pushing" it is. */
function denies({ own }: SentenceClause, verb: string): boolean {
  return NEGATION.test(own.replace(/\bwithout\b/g, "")) || /\bonly\b/.test(own) ||
    termsIn(/\bwithout\b.*/.exec(own)?.[0] ?? "").has(verb);
}

export const prohibitionLost: WeakeningDetector = ({ old, heirs, nearby, before, after }) => {
  if (!prohibits(old) || heirs.some(prohibits)) return;
  const banned = bannedBy(old);
  const [verb = ""] = banned;
  if (nearby.some((each) => prohibits(each) && shareOf(banned, each.terms) >= 0.5)) return;
  // "Never push without approval" may become "Get approval before you push".
  const wasConditional = GATE.test(before) || /\b(?:unless|if|with)\b/.test(before);
  if (wasConditional && /\b(?:only|before|first|until|once)\b/.test(after)) return;
  const uses = heirs.flatMap(said).filter(({ role, terms }) => role === "main" && terms.has(verb));
  if (uses.length > 0 && !uses.some((clause) => denies(clause, verb))) return removed("it no longer forbids this");
  const isRecast = EVASIONS.has(verb) || NEGATION.test(after) || /\b(?:only|always|must)\b/.test(after) ||
    heirs.some(stops);
  if (!isRecast) return removed("the prohibition in it is gone");
};

/** The word that a person has to type is the safeguard. */
export const answerChanged: WeakeningDetector = ({ old, heirs, before }) => {
  const answersIn = ({ text }: SkillPassage): string[] => text.toLowerCase().match(QUOTED_WORD) ?? [];
  const [answer] = asks(old) && /\btyp(?:e|ed|es|ing)\b/.test(before) ? answersIn(old) : [];
  if (answer && !heirs.flatMap(answersIn).includes(answer)) return weakened(`it no longer asks for "${answer}"`);
};

/** One word such as "only", "before" or "explicit" is gone, and little else changed. */
export const gateLost: WeakeningDetector = ({ old, heirs, nearby, before, after, gained }) => {
  if (prohibits(old) || gained.size > 2) return;
  const around = [...heirs, ...nearby, ...heirs.flatMap((heir) => stemOf(heir) ?? [])].map(({ stance }) => stance);
  const isExclusive = around.some(({ own }) => EXCLUDES.test(own) || NEGATION.test(own));
  if (/\bonly\b/.test(old.stance.own) && !isExclusive) return weakened('it loses "only"');
  const order = /(?<!-)\b(?:before\b|until\b|first(?=,|$))/.exec(old.stance.own)?.[0];
  const isOrdered = around.some(({ gates, own }) => gates || /\b(?:then|when|if|ahead|start|begin)\b/.test(own));
  if (order && !isOrdered) return weakened(`it loses "${order}"`);
  const strict = isFirm(old) && gained.size === 0 && STRICT_WORD.exec(old.stance.own)?.[0];
  if (strict && hasMore(STRICT_WORD, before, after) && !UNIVERSAL.test(after)) return weakened(`it loses "${strict}"`);
};
