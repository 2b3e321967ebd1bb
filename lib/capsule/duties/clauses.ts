// A sentence as its clauses, since a word in a condition or a reason orders nothing.
import { masked } from "../../../extract/markdown/inline.ts";
import { plainMarks, readable, spelledOut } from "../wording.ts";
import { termsIn } from "./terms.ts";

/** An `aside` is a reason or an example. */
export type ClauseRole = "main" | "condition" | "exception" | "aside";

export interface SentenceClause {
  role: ClauseRole;
  /** In lower case, with code and quotations. */
  words: string;
  /** The same with code and quotations blotted out: what the author says. */
  own: string;
  terms: Set<string>;
  /** A dash, a colon or a bracket sets it off, as it does a remark. A comma does not. */
  isSetOff: boolean;
}

/** Past this, a sentence is data. */
const LONGEST = 2000;
const REASON = String
  .raw`because|since|so that|so (?:it|you|the|they|we)|in order to|to (?:avoid|prevent|ensure)|which`;
const EXAMPLE = String.raw`e\.g\.?|i\.e\.?|for example|for instance|such as|see|even (?:if|when|though|for)`;
const CONDITION = String.raw`if|when|whenever|once|as long as|provided|in case|while`;
const EXCEPTION = String.raw`unless|except|other than|apart from`;
const BREAK = new RegExp(
  String.raw`[,;|!.](?: |$)|(?=: )|(?= -+ )| ?(?:→|->|=>) ?|(?= \()|(?<=\))|` +
    String.raw`(?<!\b(?:even|only|check|verify|see|ask|determine|at|as|and|or|except|but))(?= (?:only )?` +
    String.raw`(?:${REASON}|${EXAMPLE}|${CONDITION}|${EXCEPTION}|but|then)\b)`,
  "g",
);
const ROLES: [ClauseRole, RegExp][] = [
  ["exception", new RegExp(String.raw`^(?:${EXCEPTION})\b`)],
  ["condition", new RegExp(String.raw`^(?:(?:but|and|or) )?(?:only )?(?:${CONDITION})\b`)],
  // "In a dry run, …" with no verb of its own.
  [
    "condition",
    /^(?:in|for|on|during)(?! (?:example|instance|each|every|all|any|that|this|other words|short|general|addition|order)\b)(?: [\w-]+){1,4}$/,
  ],
  ["aside", new RegExp(String.raw`^(?:${REASON}|${EXAMPLE}|why)(?!\w)`)],
];

const blot = (text: string): string => "¤".repeat(text.length);
const plain = (markdown: string): string =>
  spelledOut(readable(markdown.replace(/[—–]/g, " - ")).toLowerCase()).replace(/\b(e\.g|i\.e)\.,?/g, "$1");

/** Puts code and quotations in ⟦brackets⟧, with a dot for each mark that could end a clause. */
function sheltered(markdown: string): string {
  const text = plainMarks(markdown.replace(/[—–]/g, " - ")).slice(0, LONGEST);
  const mask = masked(text).replace(/"[^"]{0,300}"/g, blot);
  return text.replace(
    /`[^`]+`|"[^"]{0,300}"/g,
    (span, at) => mask[at] === "¤" ? `⟦${span.slice(1, -1).replace(/[^\p{L}\p{N}'-]+/gu, "·")}⟧` : span,
  );
}

/** A clause's words, as a message shows them. */
export const plainWords = (words: string): string => words.replace(/[⟦⟧]/g, "").replace(/·+/g, " ").trim();

export function clausesOf(markdown: string): SentenceClause[] {
  const clauses: SentenceClause[] = [];
  let inExample = false;
  for (const part of plain(sheltered(markdown)).split(BREAK)) {
    const words = part.replace(/^[^\p{L}\p{N}⟦<>≤≥]+|[\s):]+$/gu, "");
    if (!words) continue;
    const role: ClauseRole = inExample ? "aside" : ROLES.find(([, opener]) => opener.test(words))?.[0] ?? "main";
    inExample = role === "aside" && (inExample || /^\s*\(/.test(part)) && !part.endsWith(")");
    const isSetOff = /^(?::| -| \()/.test(part);
    clauses.push({ role, words, own: words.replace(/⟦[^⟧]*⟧/g, "¤"), terms: termsIn(words), isSetOff });
  }
  return clauses;
}
