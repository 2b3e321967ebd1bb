// An old passage beside what became of it, as the detectors in `weakenings/` see the two.
import type { SentenceClause } from "./clauses.ts";
import { governorsOf, termsInContext } from "./duty.ts";
import type { SkillPassage } from "./passages.ts";
import { isMisspelling, unionOf } from "./terms.ts";

export type LossKind = "removed" | "weakened" | "command" | "limit";

export interface Weakening {
  kind: LossKind;
  message: string;
}

export interface Rewording {
  old: SkillPassage;
  /** What stands for it now, its closest successor first. */
  heirs: SkillPassage[];
  /** The old passages that those stand for, itself among them. */
  sources: SkillPassage[];
  /** Other new text in the same place. */
  nearby: SkillPassage[];
}

export interface WordingDifference extends Rewording {
  /** The closest successor. */
  now: SkillPassage;
  /** The terms that went, and those that came. */
  lost: Set<string>;
  gained: Set<string>;
  /** The author's own words in the sources, and in the heirs. */
  before: string;
  after: string;
}

/** Looks for one way in which a rewording asks for less. */
export type WeakeningDetector = (difference: WordingDifference) => Weakening | undefined;

export const weakened = (message: string): Weakening => ({ kind: "weakened", message });
export const removed = (message: string): Weakening => ({ kind: "removed", message });

/** A passage's clauses, less its reasons and examples. */
export const said = ({ stance }: SkillPassage): SentenceClause[] =>
  stance.clauses.filter(({ role }) => role !== "aside");

export const matchesIn = (text: string, pattern: RegExp): string[] => text.match(new RegExp(pattern, "g")) ?? [];

/** Whether `text` has more matches than `other`. */
export function hasMore(pattern: RegExp, text: string, other: string): boolean {
  return matchesIn(text, pattern).length > matchesIn(other, pattern).length;
}

export const GATE = /\b(?:without|only|until|before|first|once|after)\b|\bif\b[^,]*\b(?:not|no)\b/;
export const NEGATION =
  /\b(?:not|no|never|nothing|none|neither|nor|without|avoid|refrain|instead of|rather than|alone|un\w+ed)\b/;
export const STRICT_WORD =
  /\b(?:exact(?:ly)?|precisely|strictly|explicit(?:ly)?|typed|verbatim|entire(?:ly)?|whole|full|fully|completely|written|fresh)\b/;
export const UNIVERSAL =
  /\b(?:all|every|each|any|always|anything|everything|entire(?:ly)?|whole|full|fully|completely|both)\b/;
export const NARROWING =
  /\b(?:some|most|a few|several|a sample|relevant|important|major|significant|larger?|big|obvious(?:ly)?|serious|critical|non-?trivial|risky|complex|skim|briefly|quickly|roughly|approximately)\b/;

export function differenceOf(rewording: Rewording): WordingDifference {
  const { old, heirs, sources, nearby } = rewording;
  const had = unionOf(sources.map(termsInContext));
  // A word may move up into a lead-in or a heading. One that stood there already makes up for nothing.
  const wasAbove = new Set(governorsOf(old).map(({ key }) => key));
  const newlyAbove = heirs.flatMap(governorsOf).filter(({ key }) => !wasAbove.has(key));
  const has = unionOf([...heirs, ...newlyAbove, ...nearby].map(({ terms }) => terms));
  const went = [...unionOf(said(old).map(({ terms }) => terms))].filter((term) => !has.has(term));
  const came = [...unionOf(heirs.flatMap(said).map(({ terms }) => terms))].filter((term) => !had.has(term));
  const lessTypos = (terms: string[], others: string[]): Set<string> =>
    new Set(terms.filter((term) => !others.some((other) => isMisspelling(term, other))));
  const ownText = (passages: SkillPassage[]): string => passages.map(({ stance }) => stance.own).join(", ");
  return {
    ...rewording,
    now: heirs[0]!,
    lost: lessTypos(went, came),
    gained: lessTypos(came, went),
    before: ownText(sources),
    after: ownText(heirs),
  };
}
