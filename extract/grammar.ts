// What kind of sentence a text is. English is read by its function words and endings, so there is no list of
// verbs to fall short. Text in another language matches none of this, and is judged by its place alone.
import {
  AUXILIARY,
  CONDITION,
  CONNECTIVE,
  COPULA,
  DEMONSTRATIVE,
  DETERMINER,
  PAST,
  POSSIBILITY,
  PREPOSITION,
  PRONOUN,
  QUANTITY,
  REASON,
  RELATIVE,
  SUBORDINATOR,
} from "./function_words.ts";
import { pattern } from "./patterns.ts";
import { LETTERS } from "./letters.ts";
import { memoised } from "./memo.ts";
import { ownWords } from "./modality.ts";

const wordIn = (...classes: string[]): RegExp => pattern`^${classes.join("|")}$`;
const ENDS_SUBJECT = wordIn(PREPOSITION, SUBORDINATOR, "and|or");
const FUNCTION_WORD = wordIn(
  ENDS_SUBJECT.source,
  DETERMINER,
  PRONOUN,
  QUANTITY,
  CONNECTIVE,
  AUXILIARY,
  "not|otherwise|instead|today",
);
const OPENS_OBJECT = wordIn(DETERMINER, "it|them|that|whether|sure|up|out");
const ENDS_CLAUSE = wordIn(SUBORDINATOR, "[,;:(—–]");
const FINITE = wordIn(AUXILIARY, "\\w+n['’]t");
const IN_PAST = pattern`^${PAST}`;

const THIRD_PERSON = /^[a-z]{2,}[^sui']s$/i;
const PARTICIPLE = /^[a-z]{2,}[^e]ed$/i;
const NOT_BARE_VERB = /^(?:\w{3,}ing|\w+(?:[st]ion|ness|ity|ous|ful|ic|ual|ial)|\w{4,}(?:[ae]nce|[ai]ble))$/i;

const ORNAMENT = new RegExp(`^[^${LETTERS}¤]+`);
const TOKEN = new RegExp(`[${LETTERS}\\d¤][${LETTERS}\\d¤'’/-]*|[,;:(—–]|\\.(?= |$)`, "g");
/** "Storage: …", "`GET /` — …" or "If it fails, …", in front of the clause that matters. */
const FRONTED = pattern`^(?:[^:.]{1,60}(?::| [-—–]+) |(?:${SUBORDINATOR}|${PREPOSITION}) [^,]{1,120}, )`;
const QUALIFIER = pattern`(?<=[\w¤,]) ${SUBORDINATOR}\b.*| \(.*`;
const ADVERB = /^(?:(?:also|then|now|only|first|please|\w{3,}(?<!p)ly),? )+/i;

/** How many words a text has. In Chinese and Japanese, which write no spaces, two characters count as one. */
export function wordCount(text: string): number {
  return text.match(/[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\s\u3000-\u30ff\u3400-\u9fff\uff00-\uff20|*—–]+/g)?.length ??
    0;
}

/** The start of a sentence, less markup. Code is `¤`. */
const opening = memoised((text) => ownWords(text.slice(0, 240)).replace(ORNAMENT, ""));

function tokensOf(clause: string): string[] {
  return clause.replace(ORNAMENT, "").replace(ADVERB, "").match(TOKEN) ?? [];
}

/** `sure` where an object follows the first word at once, and `likely` where no other word can be the verb. */
type Certainty = "sure" | "likely";

function commandIn(clause: string): Certainty | undefined {
  const [verb = "", ...rest] = tokensOf(clause);
  const [next = "", after = "."] = rest;
  const isBare = /^[A-Za-z][a-z]+(?:-[a-z]+)?$/.test(verb) && !FUNCTION_WORD.test(verb) && !THIRD_PERSON.test(verb) &&
    !PARTICIPLE.test(verb);
  // "Change A" and "Phase 2" are names.
  if (!isBare || /^(?:[A-Z\d]|of|[,;:.(—–]|)$/.test(next)) return undefined;
  if (OPENS_OBJECT.test(next)) return /ing$/.test(verb) && verb.length > 5 ? undefined : "sure";
  const end = rest.findIndex((word) => word === "." || word === "to" || ENDS_CLAUSE.test(word));
  const hasOtherVerb = rest.slice(0, end < 0 ? undefined : end).some((word) => FINITE.test(word)) ||
    THIRD_PERSON.test(next) && !ORNAMENT.test(after) && !ENDS_SUBJECT.test(after);
  if (hasOtherVerb || NOT_BARE_VERB.test(verb)) return undefined;
  return next.startsWith("¤") ? "sure" : "likely";
}

/** Whether a text opens with a verb in the imperative: "Encrypt the file", "On failure, log it". */
export const commandOf: (text: string) => Certainty | undefined = memoised((text) => {
  const words = opening(text);
  const main = words.replace(FRONTED, "");
  const own = commandIn(words);
  return own === "sure" || main === words ? own : commandIn(main) ?? own;
});

/** Whether a text has an English function word. "a" and "in" are words of other languages too. */
export function isEnglish(text: string): boolean {
  const shortest = /[À-ž]/.test(text) ? 3 : 1;
  return tokensOf(opening(text)).some((word) => word.length >= shortest && FUNCTION_WORD.test(word));
}

export function isQuestion(text: string): boolean {
  return /[?？][*_)\s]*$/.test(text.slice(-8));
}

/** "Added a cache", "The build was green": it tells what happened. */
export function isReport(text: string): boolean {
  const words = opening(text);
  const tokens = tokensOf(words);
  const finite = tokens.find((word) => FINITE.test(word) || ENDS_CLAUSE.test(word));
  // "Nested folders" has the same ending, so an object has to follow.
  const hasPastVerb = tokens.slice(0, 4).some((word, at) =>
    PARTICIPLE.test(word) && (OPENS_OBJECT.test(tokens[at + 1] ?? "") || at === 0 && /^[¤A-Z]/.test(tokens[1] ?? ""))
  );
  return IN_PAST.test(finite ?? "") || /(?<!\bhad) been\b/.test(words) ||
    hasPastVerb && !FINITE.test(finite ?? "");
}

const INTENT = /\b(?:will|we['’]ll|proposes?)\b/i;
const WISH = /^(?:(?:i|we)(?: would|['’]d) l\w+e|i want|it(?: would|['’]d) be (?:\w+ ){1,2}(?:if|to))\b/i;
/** Words of guessing, of illustrating and of how things stand today. */
const HEDGE = pattern`\b(?:${POSSIBILITY}|would be|probably|usually|currently|today|already|for example)\b`;
/** A sentence that opens so comments on the one before it, or speaks of writer and reader. */
const COMMENT = pattern`^(?:${PRONOUN}|${DEMONSTRATIVE}|${CONNECTIVE}|${REASON}|that|some|most|while|as)\b`;
/** "A slip is a receipt", but not "A slip is always kept". */
const PLAIN_COPULA =
  pattern`^(?:(?!\b(?:${RELATIVE}|${CONDITION})\b)[^,])*?\b${COPULA}\b(?! (?:(?!${DETERMINER} )\w+ )?\w+(?:e[dn]|[^eu]t|wn)\b)`;

/** The main clause, less what comes before it and what only qualifies it. */
function mainClause(words: string): string {
  return words.replace(FRONTED, "").replace(QUALIFIER, "");
}

/** Whether a sentence guesses, illustrates or looks back, and so asks for nothing. */
export function isCommentary(text: string): boolean {
  const words = opening(text);
  return HEDGE.test(words.replace(QUALIFIER, "")) || HEDGE.test(mainClause(words)) || isReport(text);
}

/** Whether a sentence says what something will do, or what its author wishes for. */
export function isIntent(text: string): boolean {
  const words = opening(text);
  return WISH.test(words) || INTENT.test(mainClause(words)) && !isCommentary(text) &&
      (!COMMENT.test(words) || /^(?:we|it\b|this \w+ propos)/i.test(words));
}

/**
 * Whether a sentence says what something does, as opposed to what it is, was or might be. After one that
 * does, "it" and "they" are that something.
 */
export function isBehaviour(text: string, followsOne: boolean): boolean {
  const words = opening(text).replace(followsOne ? /^(?:it|they)\b/i : /^$/, "¤");
  const isOurs = /^we (?!\w+ (?:that|this)\b)/i.test(words) && commandIn(words.slice(3)) === "sure";
  const main = words.replace(FRONTED, "").replace(ADVERB, "");
  return (isOurs || !COMMENT.test(words) && !COMMENT.test(main)) && !PLAIN_COPULA.test(main) && !isCommentary(text);
}
