// The grammar of obligation, in English.
import {
  CONDITION,
  DETERMINER,
  DUTY,
  INTERROGATIVE,
  PAST,
  POSSIBILITY,
  PRONOUN,
  REASON,
  RELATIVE,
} from "./function_words.ts";
import { pattern } from "./patterns.ts";
import { masked } from "./markdown/inline.ts";
import { memoised } from "./memo.ts";
import type { Level } from "./requirement.ts";

/** The keywords of RFC 2119, from the strongest down. */
const LEVELS: Record<Level, string> = {
  must: "MUST|SHALL|REQUIRED",
  should: "SHOULD|RECOMMENDED",
  may: "MAY|OPTIONAL",
};
const KEYWORDS = Object.values(LEVELS).join("|");
const KEYWORD = new RegExp(`(?<![A-Za-z\\d-]|[A-Z\\d]_)(?!MAY \\d)(?:${KEYWORDS})(?![A-Za-z\\d-]|_[A-Z\\d])`, "g");
const QUOTED = /"[^"]{0,300}"|“[^“”]{0,300}”/g;
/** Not the underscore of `MAX_AGE`. */
const EMPHASIS = /[*_]+(?![A-Z\d])|(?<![A-Z\d])[*_]/g;
const ILLUSTRATION = "e\\.g|i\\.e|for example|such as|see|refer to";
const ASIDE = new RegExp(`\\((?:${ILLUSTRATION})\\b[^()]*\\)`, "gi");
const ILLUSTRATES = pattern`^\W*(?:please )?${ILLUSTRATION}\b`;

const NOUN = DUTY.toUpperCase();
const AS_NOUN = new RegExp(`\\b(?:a|the) (?:${NOUN}|must)\\b(?! NOT)|\\b(?:${NOUN})/(?:${NOUN})\\b`, "g");

const NEED = "(?:has|have|needs?|ought) to";
const RULING = "expected to|mandatory|forbidden|prohibited|not allowed";
const ORDER = "do not|don['’]t|ensure|make sure|avoid";
const FREQUENCY = "never|always";

const MODAL = pattern`\b${DUTY}(?:n['’]t)?\b(?!-| have been\b)`;
/** "Should the till fail, …" is a condition. */
const INVERTED = pattern`^\W*should (?:${PRONOUN}|${DETERMINER})\b`;
const SEMI_MODAL =
  pattern`\b(?:${NEED}|may (?:not|only)|(?:is|are) (?:${RULING}|required(?: to|\W*$)))(?!\w)|(?<=^No (?:\S+ ){1,4})may\b`;
const PROHIBITION = pattern`^(?:[^:.]{1,40}:\W+)?\W*(?:${FREQUENCY}|${ORDER})\s`;
const ABSOLUTE = pattern`\b${FREQUENCY}\b`;
const OPEN_CONDITION = pattern`^\W*${CONDITION}(?: \S+){0,3} $`;
const INDIRECT = pattern`\b${INTERROGATIVE}\b`;
/** "You don't have to", "we may need to", "the need to", "users who need to": none of them obliges. */
const WAIVER =
  pattern`(?:\b(?:not?|never|${POSSIBILITY}|would|will|the|${RELATIVE}|you)|n['’]t|['’]d) (?:\w+ly |also |still |first )?$`;
/** Work to come is not waived: "A scanner will need to be bought". */
const WORK_TO_COME = /\bwill (?:\w+ )?need to be\b/i;
const REPORTED = pattern`\b(?:not|${PAST}|${POSSIBILITY}|would|${REASON}|${RELATIVE})\b|n['’]t`;

/** What every obliging sentence has, so that most text needs no closer look. */
const OBLIGING_WORD = pattern`${[KEYWORDS, NEED, RULING, ORDER, FREQUENCY].join("|").replaceAll(" ", "[\\s*_]+")}`;

export function mayOblige(text: string): boolean {
  return OBLIGING_WORD.test(text);
}

/** The sentence less what it only quotes, shows as code or gives as an example. */
export const ownWords: (sentence: string) => string = memoised((sentence) =>
  masked(sentence).replace(QUOTED, "¤").replace(ASIDE, "").replace(EMPHASIS, "").replace(/\s{2,}|[^\S ]/g, " ").replace(
    AS_NOUN,
    "¤",
  )
);

/** Whether a sentence uses an RFC 2119 keyword, rather than naming one. */
export function hasKeyword(sentence: string): boolean {
  if (sentence.search(KEYWORD) < 0) return false;
  const words = ownWords(sentence);
  return words.search(KEYWORD) >= 0 && !namesKeywords(words);
}

/** RFC 2119 boilerplate, with or without quotes around the keywords. */
function namesKeywords(words: string): boolean {
  const { size } = new Set(words.match(KEYWORD));
  return size >= 5 || size > 0 && /interpreted as/.test(words) ||
    size > 1 && /\bkey ?words?\b|\b(?:RFC ?-?2119|BCP ?14)\b/i.test(words);
}

/** Whether the word at `at` stands in a clause that only describes or supposes: "what it must do". */
function isEmbedded(words: string, at: number): boolean {
  const clause = words.slice(Math.max(0, at - 120), at).split(/[,;:—–]| - |\bthen\b/).at(-1)!;
  // A longer condition has probably ended without a comma: "If it fails the job must stop".
  return OPEN_CONDITION.test(clause) || INDIRECT.test(clause);
}

/** How a sentence obliges in plain words: firmly (`must`, `should`), loosely (`has to`, `never`), or not. */
export function obligationOf(sentence: string): "firm" | "loose" | undefined {
  if (!OBLIGING_WORD.test(sentence)) return undefined;
  const words = ownWords(sentence);
  if (/\?\W*$/.test(words) || namesKeywords(words) || ILLUSTRATES.test(words)) return undefined;
  const modal = MODAL.exec(words);
  if (modal && !INVERTED.test(words)) {
    if (!isEmbedded(words, modal.index) || MODAL.test(words.slice(modal.index + 1).replace(/^[^,;]*/, ""))) {
      return "firm";
    }
  }
  if (PROHIBITION.test(words)) return "firm";
  const semi = SEMI_MODAL.exec(words);
  if (semi && !isEmbedded(words, semi.index) && !WAIVER.test(words.slice(0, semi.index))) return "loose";
  if (WORK_TO_COME.test(words)) return "loose";
  const absolute = ABSOLUTE.exec(words);
  return absolute && isRule(words, absolute.index) ? "loose" : undefined;
}

/** "Keys are never logged" is a rule; "it was never used" and "not always" are reports. */
function isRule(words: string, at: number): boolean {
  const [before, after] = [words.slice(0, at), words.slice(at)];
  return !isEmbedded(words, at) &&
    !REPORTED.test(before) &&
    (/\b(?:is|are|will|can) $/.test(before) || /^never \w+s\b/i.test(after));
}

const STATED_LEVELS = Object.entries(LEVELS).map(([level, words]) =>
  [level as Level, new RegExp(`\\b(?:${words})\\b`)] as const
);
const MAY_BE_WEAKER = pattern`${LEVELS.should}|${LEVELS.may}|ought`;

/** The strongest word decides; a claim with none is simply asked for. */
export function levelOf(claim: string): Level {
  if (!MAY_BE_WEAKER.test(claim)) return "must";
  const words = masked(claim);
  const stated = STATED_LEVELS.find(([, keyword]) => keyword.test(words));
  return stated?.[0] ?? (/\b(?:should|ought)\b/i.test(words) && !/\b(?:must|shall)\b/i.test(words) ? "should" : "must");
}
