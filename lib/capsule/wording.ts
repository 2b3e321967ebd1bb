import { oneLine, plainText } from "../../extract/markdown/inline.ts";
import { BOUNDARY, type Sentence, sentencesOf } from "../../extract/markdown/sentences.ts";

/** Typographic quotes, hyphens and spaces as their plain forms, and invisible characters gone. */
export function plainMarks(text: string): string {
  return text.normalize("NFC").replace(/[‘’‚‛ʼ]/g, "'").replace(/[“”„‟]/g, '"').replace(/[‐‑‒–—―−]/g, "-")
    .replace(/[\u00ad\u200b-\u200d\u2060\ufeff]/g, "").replace(/[^\S\n]/g, " ");
}

/** Footnote marks and `==highlights==`, which CommonMark lacks. */
const EXTENSION = /\[\^\w+\](?!:)|(?<![\w=`])==(?=\w)([^=`]+)==(?![\w=])/g;
/** A sentence is read apart from the definitions of its links, so any label counts but a box's or an alert's. */
const isDefined = (label: string): boolean => !/^(?:X?$|!)/.test(label);

/** Markdown as a reader sees it, on one line. */
export function readable(markdown: string): string {
  return oneLine(plainMarks(plainText(markdown.replace(EXTENSION, "$1"), { isDefined, dropsImages: true })));
}

const JOINING_WORD =
  "and|or|but|if|when|while|where|unless|except|until|provided|only|as|at|by|for|in|on|to|with|without|that|which";
/** A stop after a whole word, then a lower-case one that cannot carry the sentence on: "… drafts. npm is next". */
const ANY_CASE_BOUNDARY = new RegExp(
  `${BOUNDARY.source}|(?<=[A-Za-z]{4})\\.[*_]{0,3}\\s+(?!(?:${JOINING_WORD})\\b)(?=[a-z])`,
  "g",
);

/** The sentences of a paragraph, of which some may start in lower case. */
export function anyCaseSentences(paragraph: string, line = 1): Sentence[] {
  return sentencesOf(paragraph, line, ANY_CASE_BOUNDARY);
}

const WEIGHTY_WORD =
  "(?:note|important|warning|caution|critical|safety|security|hard|key|core|golden|strict|rule|constraint|requirement|reminder|guarantee|promise|invariant|guardrail|policy|principle|remember)";

/** Labels that only add weight. Any other, such as "Optional:", is part of the sentence. */
const EMPHASIS = new RegExp(
  String
    .raw`^(?:\[!\w+\]|\[[ x]\]|[-*+•] |\d+[.)] |\([a-z\d]\) |[\p{Extended_Pictographic}\ufe0f](?<![❌🚫])|` +
    String.raw`${WEIGHTY_WORD}(?: ${WEIGHTY_WORD}){0,2}(?: #?\d+)?(?::| - )| )+`,
  "u",
);

const stemsOf = (text: string): string[] => [...wordsOf(text)].map((word) => word.slice(0, 5));

/** "No overwrite: it never overwrites". A label with no word of its own cannot change the sentence. */
function withoutEcho(sentence: string): string {
  const [, label, rest] = /^([\p{L} -]{3,40}?)(?::| -) (.+)/u.exec(sentence) ?? [];
  if (!label || !rest) return sentence;
  const said = stemsOf(rest);
  const echo = stemsOf(/\b(?:never|not?)\b|n't/.test(rest) ? label.replace(/^(?:no|never) /, "") : label);
  // A lone "Never:" would turn the sentence round.
  const isEcho = echo.length > 0 && echo.every((stem) => said.includes(stem)) &&
    !/^(?:never|not)$/.test(label);
  return isEcho ? rest : sentence;
}

const IRREGULAR: Record<string, string> = { ca: "can", wo: "will", sha: "shall" };
const ENDINGS: Record<string, string> = { re: "are", ll: "will", ve: "have", m: "am" };

/** Lower-case words with their contractions spelled out. */
export function spelledOut(words: string): string {
  if (!/'|cannot/.test(words)) return words;
  return words.replace(/\b([a-z]{2,6})n't\b/g, (_, verb) => `${IRREGULAR[verb] ?? verb} not`)
    .replace(/\bcannot\b/g, "can not")
    .replace(/\b(i|you|we|they|it)'(re|ll|ve|m)\b/g, (_, who, ending) => `${who} ${ENDINGS[ending]}`)
    .replace(/\b(it|that|there|what|here)'s\b( been\b)?/g, (_, who, been) => been ? `${who} has been` : `${who} is`);
}

/** What has to stay the same for a sentence to count as the same. */
export function sentenceKey(markdown: string): string {
  return withoutEcho(spelledOut(readable(markdown).toLowerCase()).replace(EMPHASIS, "")).replaceAll('"', "'")
    .replace(/(?<![\s-])-(?![\s-])|(?<![\s-]) ?--(?![\s-])| -+ /g, " ").replace(/ ?[.!;:,]$/, "");
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** The candidate that shares most words with `old`, if it shares enough to be a rewording of it. */
export function nearest<T extends { text: string }>(old: string, candidates: T[]): T | undefined {
  const words = wordsOf(old);
  let [best, most]: [T | undefined, number] = [undefined, 0.45];
  for (const candidate of candidates) {
    const others = wordsOf(candidate.text);
    const likeness = 2 * [...others].filter((word) => words.has(word)).length / (words.size + others.size);
    if (likeness > most) [best, most] = [candidate, likeness];
  }
  return best;
}
