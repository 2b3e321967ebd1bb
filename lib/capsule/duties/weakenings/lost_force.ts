// The last resort: a duty was reworded, and one way in which it bound the reader has nothing in its place.
import { asks, prohibits, stemOf, stops } from "../duty.ts";
import type { SkillPassage } from "../passages.ts";
import { weakened, type WeakeningDetector } from "../rewording.ts";

/** Words of one line can stand for each other, and a rewording often trades one line for another. */
const BINDINGS = [
  /(?<!-)\b(?:not|never|no|nothing|none|neither|only|solely|unless|without|instead|rather|avoid|except|keep(?=,|$))\b/,
  /(?<!-)\b(?:before|until|first|after|(?<!at )once|then|prior|ahead|upon)\b/,
  /\b(?:all|every|each|any|anything|everything|entire(?:ly)?|whole|full|fully|completely|both|per)\b/,
];
const INSISTENCE = /\b(?:always|must|required|mandatory|non-negotiable)\b/;

export const forceLost: WeakeningDetector = ({ old, heirs, sources, nearby, before, after, lost, gained }) => {
  if (lost.size + gained.size === 0 || old.terms.size > 40) return;
  const newStems = heirs.flatMap((heir) => stemOf(heir) ?? []).filter(({ key }) => key !== stemOf(old)?.key);
  const context = [...nearby, ...newStems].map(({ stance }) => stance.own);
  const insistence = INSISTENCE.exec(old.stance.own)?.[0];
  const stillOrders = [...heirs, ...nearby, ...newStems].some(({ stance }) =>
    stance.orders || /\b(?:only|not|no)\b/.test(stance.own)
  );
  if (insistence && old.stance.insists && !stillOrders && gained.size > 0) return weakened(`it loses "${insistence}"`);
  const now = [after, ...context].join(", ");
  const isNew = (trait: (passage: SkillPassage) => boolean): boolean => heirs.some(trait) && !sources.some(trait);
  const isTraded = [...BINDINGS, INSISTENCE].some((words) => words.test(after) && !words.test(before)) ||
    [asks, stops, prohibits].some(isNew);
  if (isTraded) return;
  // A condition may be put the other way round, so only what is ordered counts.
  const ordered = old.stance.clauses.filter(({ role, own }) => role === "main" || own.startsWith("only"))
    .map(({ own }) => own.replace(/\bany(?:thing)?\b/g, "")).join(", ");
  // "Always sign it" is no more than "Sign it", but it is more than "Sign it on Mondays".
  const bindings = lost.size === 0 && gained.size > 1 ? [...BINDINGS, INSISTENCE] : BINDINGS;
  const isStillHeld = [stops, prohibits].some((holds) => holds(old) && heirs.some(holds));
  const word = bindings.filter((words, at) => !words.test(now) && !(at === 0 && isStillHeld))
    .map((words) => words.exec(ordered)?.[0]).find((each) => each && each !== "then");
  if (word) return weakened(`it loses "${word}"`);
};
