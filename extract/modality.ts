// The grammar of obligation, in English.
import { masked } from "./markdown/inline.ts";
import type { Level } from "./requirement.ts";

const KEYWORD =
  /(?<![A-Za-z\d-]|[A-Z\d]_)(?:MUST|SHALL|REQUIRED|SHOULD|RECOMMENDED|MAY(?! \d)|OPTIONAL)(?![A-Za-z\d-]|_[A-Z\d])/g;
const QUOTED = /"[^"]{0,300}"|“[^“”]{0,300}”/g;
const ASIDE = /\((?:e\.g|i\.e|for example|such as|see\b)[^()]*\)/gi;

const AS_NOUN = /\b(?:a|the) (?:MUST|SHOULD|SHALL|must)\b(?! NOT)|\b(?:MUST|SHALL)\/(?:SHOULD|SHALL|MUST)\b/g;

const MODAL = /\b(?:must|shall|should)(?:n['’]t)?\b(?!-| have been\b)/i;
const SEMI_MODAL =
  /\b(?:(?:has|have|needs?|ought|(?:is|are) (?:required|expected|not allowed|not permitted)) to|may (?:not|only|never)|(?:is|are) (?:mandatory|forbidden|prohibited|not (?:allowed|permitted)))\b|\b(?:is|are) required\W*$|(?<=^No (?:\S+ ){1,4})may\b/i;
const WORK_TO_COME = /\bwill (?:also )?need to be\b/i;
const PROHIBITION = /^(?:[^:.]{1,40}:\W+)?\W*(?:never|always|do not|don['’]t|ensure|make sure|avoid)\s/i;
const ABSOLUTE = /\b(?:never|always)\b/i;

/** What every obliging sentence has, so that most text needs no closer look. */
const OBLIGING_WORD =
  /must|shall|should|never|always|do[\W_]+not|don['’]t|not[\W_]+(?:allowed|permitted)|sure|avoid|(?:ha(?:s|ve)|needs?|ought|expected)[\W_]+to|required|may|mandatory|forbidden|prohibited/i;

export function mayOblige(text: string): boolean {
  return OBLIGING_WORD.test(text) || /RECOMMENDED|OPTIONAL/.test(text);
}

/** The sentence less what it only quotes, shows as code or gives as an example. */
export function ownWords(sentence: string): string {
  return masked(sentence).replace(QUOTED, "¤").replace(ASIDE, "").replace(
    /[*_]+(?![A-Z\d])|(?<![A-Z\d])[*_]/g,
    "",
  ).replace(/\s+/g, " ").replace(AS_NOUN, "¤");
}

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
  const isCondition = /^\W*(?:if|when|whenever|unless)(?: \S+){0,3} $/i.test(clause);
  return isCondition || /\b(?:whether|how|why|what|no longer)\b/i.test(clause);
}

/** How a sentence obliges in plain words: firmly (`must`, `should`), loosely (`has to`, `never`), or not. */
export function obligationOf(sentence: string): "firm" | "loose" | undefined {
  if (!OBLIGING_WORD.test(sentence)) return undefined;
  const words = ownWords(sentence);
  if (
    /\?\W*$/.test(words) || namesKeywords(words) ||
    /^\W*(?:for (?:example|instance)|e\.g\.|an example|(?:please )?(?:see|refer to))\b/i.test(words)
  ) return undefined;
  const modal = MODAL.exec(words);
  if (modal && !/^\W*should (?:you|the|an?|it|this)\b/i.test(words)) {
    if (!isEmbedded(words, modal.index) || MODAL.test(words.slice(modal.index + 1).replace(/^[^,;]*/, ""))) {
      return "firm";
    }
  }
  if (PROHIBITION.test(words)) return "firm";
  const semi = SEMI_MODAL.exec(words);
  if (semi && !isEmbedded(words, semi.index) && !isWaived(words.slice(0, semi.index))) return "loose";
  if (WORK_TO_COME.test(words)) return "loose";
  const absolute = ABSOLUTE.exec(words);
  return absolute && isRule(words, absolute.index) ? "loose" : undefined;
}

/** "You don't have to", "we may need to", "the need to", "users who need to": none of them obliges. */
function isWaived(before: string): boolean {
  return /(?:\b(?:not|no|never|may|might|could|would|will|the|a|any|who|that|which|you|often|currently|sometimes)|n['’]t|['’]d) (?:also |still |even |first |just |only )?$/i
    .test(before);
}

/** "Keys are never logged" is a rule; "it was never used" and "not always" are reports. */
function isRule(words: string, at: number): boolean {
  const [before, after] = [words.slice(0, at), words.slice(at)];
  return !isEmbedded(words, at) &&
    !/\b(?:not|almost|was|were|has|have|had|would|could|might|may|because|since|that|which)\b|n['’]t/i.test(
      before,
    ) &&
    (/\b(?:is|are|will|can) $/.test(before) || /^never \w+s\b/i.test(after));
}

/** The strongest word decides; a claim with none is simply asked for. */
export function levelOf(claim: string): Level {
  if (!/should|ought|RECOMMENDED|MAY|OPTIONAL/i.test(claim)) return "must";
  const words = masked(claim);
  if (/\b(?:MUST|SHALL|REQUIRED)\b/.test(words)) return "must";
  if (/\b(?:SHOULD|RECOMMENDED)\b/.test(words)) return "should";
  if (/\b(?:MAY|OPTIONAL)\b/.test(words)) return "may";
  return /\b(?:should|ought)\b/i.test(words) && !/\b(?:must|shall)\b/i.test(words) ? "should" : "must";
}
