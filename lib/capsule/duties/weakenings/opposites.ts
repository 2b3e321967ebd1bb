// A word that was swapped for one which asks for less, or for the opposite.
import { holdsBack, prohibits, stops } from "../duty.ts";
import type { SkillPassage } from "../passages.ts";
import { NEGATION, removed, STRICT_WORD, UNIVERSAL, weakened, type WeakeningDetector } from "../rewording.ts";
import { shareOf, termsIn } from "../terms.ts";

type Opposites = [stronger: RegExp, weaker: RegExp];

const oneOf = (words: string): RegExp => new RegExp(`(?<![\\w-])(?:${words})(?![\\w-])`);
const opposites = (stronger: string, weaker: string): Opposites => [oneOf(stronger), oneOf(weaker)];

const ACTIONS = [
  opposites("keep|preserve|retain", "delete|remove|discard|drop|clean|cleanup|overwrite"),
  opposites("fix|resolve|address|investigate|reject|blocks?|fail", "ignore|skip|note|log|accept|warn|warning|mention"),
  opposites("verify|check|confirm|validate|test|run|read", "assume|trust|guess|skip|skim"),
  opposites("include", "exclude|omit"),
  opposites("exclude|filter out|drop|discard|ignore|redact", "include|keep"),
];
/** Another word order could make these right: "Test before you merge", "Merge after you test". */
const IN_PLACE = [
  opposites("before", "after|afterwards?|later"),
  opposites("after", "before"),
  opposites("any", "all|both"),
  opposites("not", "or"),
  opposites("one|a single", "a few|several|some|multiple|many"),
  opposites("at most|maximum|max", "at least|minimum|min|about|around"),
  opposites("at least|minimum|exactly", "at most|up to|about|around"),
  opposites("local|locally|private|draft|staging", "remote|remotely|public|production"),
  opposites("yes|true", "no|false"),
  opposites("no|false", "yes|true"),
];
/** "Stop if a and b" stops less often than with "or"; "Do a and b" asks for more. */
const WHEN_HOLDING_BACK = [opposites("or", "and")];
const WHEN_ORDERING = [opposites("and", "or"), opposites("all|every|both|each", "any|either|one|some|most")];

function isSwapped(from: string, to: string, [stronger, weaker]: Opposites): boolean {
  return stronger.test(from) && weaker.test(to) && !weaker.test(from) && !stronger.test(to);
}

export const actionReversed: WeakeningDetector = ({ old, now, sources, before, after, lost, gained }) => {
  const changes = lost.size + gained.size;
  const wasPlainOrder = old.stance.orders && !old.stance.gates && !stops(old) && !NEGATION.test(old.stance.own);
  const isNegated = prohibits(now) && !now.stance.gates && !sources.some(prohibits) &&
    old.terms.has(now.stance.banned[0]!);
  if (wasPlainOrder && isNegated && changes < 2) return removed("it now says the opposite");
  if (NEGATION.test(before) !== NEGATION.test(after) || changes > 7) return;
  const [stronger, weaker] = ACTIONS.find((pair) => isSwapped(before, after, pair)) ?? [];
  if (stronger && weaker) return weakened(`"${stronger.exec(before)}" is now "${weaker.exec(after)}"`);
};

/** The few words that differ, where two passages are otherwise the same. */
function swapIn(old: SkillPassage, now: SkillPassage): [from: string, to: string] | undefined {
  const [was, is] = [old.key.split(" "), now.key.split(" ")];
  const head = was.findIndex((word, at) => word !== is[at]);
  const tail = was.toReversed().findIndex((word, at) => word !== is.at(-1 - at));
  const [went, came] = [was.slice(head, was.length - tail), is.slice(head, is.length - tail)];
  return head >= 0 && tail >= 0 && went.length <= 3 && came.length <= 4 ? [went.join(" "), came.join(" ")] : undefined;
}

const isTotal = (words: string): boolean =>
  UNIVERSAL.test(words) || STRICT_WORD.test(words) || /\b(?:complete|thorough|careful|must)/.test(words);

export const wordSwapped: WeakeningDetector = ({ old, now, gained }) => {
  const [from, to] = swapIn(old, now) ?? [];
  if (!from || !to) return;
  const isOpposite = [...IN_PLACE, ...holdsBack(old) ? WHEN_HOLDING_BACK : WHEN_ORDERING]
    .some((pair) => isSwapped(from, to, pair));
  // "All files" became "the listed files".
  const isPartial = (UNIVERSAL.test(from) || STRICT_WORD.test(from)) && from !== "always" && !isTotal(to) &&
    shareOf(termsIn(to), gained) > 0;
  if (isOpposite || isPartial) return weakened(`"${from}" is now "${to}"`);
};
