// The numbers in a rule, and which way each one binds.
import { valueOfWords } from "../number_words.ts";
import type { SentenceClause } from "./clauses.ts";

export interface Quantity {
  value: number;
  /** As written, with what it counts. */
  text: string;
  /** Whether words such as "at most" or "more than" make a limit of it. */
  isBound: boolean;
  /** The way in which a change asks for more, where the words leave no doubt. */
  tighter?: "lower" | "higher";
}

const IN_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|fifty|hundred";
const TIMES: Record<string, number> = { once: 1, twice: 2, single: 1 };
const NUMBER = new RegExp(
  String
    .raw`(?<![\w.#·⟦/]|[a-z]-)(\d+(?:,\d{3})*(?:\.\d+)?(?![.\d]*[·⟧])|(?:${IN_WORDS}|twice|single|(?<=. )once$)\b)` +
    String.raw`(k\b)?(\+|%| ?[a-z]+)?`,
  "g",
);
/** A number that names a place in the document, a version or a status. */
const LABEL =
  /\b(?:steps?|phases?|options?|sections?|parts?|stages?|tasks?|agents?|rules?|items?|tiers?|waves?|gates?|rounds?|checks?|modes?|figure|table|chapter|version|year is|no|this|that|the|each|which|any)(?: [\d.a-z]{1,4}(?:,| and| or| to| through| &| \+))* ?(?:\d+-)?$/;
const CEILING =
  /\b(?:at most|(?:no|not|never)(?: \w+){0,3} (?:more than|exceeds?|longer than)|up to|max\w*|cap\w*|limit\w*|keep\b.*\b(?:under|below))\b[^\d]{0,20}$|≤ ?$/;
const FLOOR = /\b(?:at least|min(?:imum)?|no (?:fewer|less) than)\b[^\d]{0,12}$/;
const COMPARISON = /(?:\b(?:than|under|over|below|above|within|exceeds?|exactly|only|after|every)|[<>≥]=?) ?~?$/;

export function quantitiesIn({ words, role }: SentenceClause): Quantity[] {
  return [...words.matchAll(NUMBER)].flatMap(
    ({ 0: text, 1: number, 2: thousands, 3: unit = "", index }): Quantity[] => {
      const [before, after] = [words.slice(Math.max(0, index - 60), index), words.slice(index + text.length)];
      const isCount = /^the $/.test(before.slice(-4)) && unit.endsWith("s");
      if (LABEL.test(before) && !isCount || unit === " of" || text === words && !unit) return [];
      const value = /\d/.test(number!) ? Number(number!.replaceAll(",", "")) : TIMES[number!] ?? valueOfWords(number!);
      const isCeiling = CEILING.test(before) || /^ at a time/.test(after) ||
        /^ ?(?:\w+ )?(?:max\w*|or (?:fewer|less))\b/.test(unit + after);
      const way = isCeiling ? "lower" : FLOOR.test(before) ? "higher" : undefined;
      return [{
        value: value * (thousands ? 1000 : 1),
        text,
        isBound: way !== undefined || unit === "+" || COMPARISON.test(before),
        tighter: role === "main" ? way : undefined,
      }];
    },
  );
}
