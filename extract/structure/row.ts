import { isQuestion, wordCount } from "../grammar.ts";
import { HAS_LETTER } from "../letters.ts";
import { cellsOf } from "../markdown/table.ts";
import { type DocumentOutline, mostOf } from "./outline.ts";
import type { Passage } from "../passages.ts";
import { readChange, readRow, wholeRow } from "../row.ts";
import type { RuleMatch } from "../rule.ts";

/** Among the first two columns, those of a table that weighs options, lists risks or defines words or fields. */
const WEIGHS = /^\W*(?:risks?|pros|cons|terms?|options?(?: \w+)?|alternatives?|type)\W*$/i;

/** A table of figures or names has no row that says anything. */
function saysSomething(rows: Passage[]): boolean {
  return mostOf(rows, (text) => cellsOf(text).some((cell) => wordCount(cell) > 3));
}

/** The After of a Before/After table, and a row of any other table that says something. */
export function row(passage: Passage, outline: DocumentOutline): RuleMatch | undefined {
  const { text, isAside, block: { header } } = passage;
  if (!header || isAside) return undefined;
  const cells = cellsOf(text);
  const change = readChange(cells, header);
  if (change) return { kind: "prose", confidence: "medium", ...change };
  const isListed = !header.slice(0, 2).some((name) => WEIGHS.test(name)) && outline.ofSiblings(passage, saysSomething);
  const claim = wholeRow(cells, header);
  if (!isListed || cells.some(isQuestion) || !HAS_LETTER.test(claim)) return undefined;
  return { kind: "prose", confidence: "low", claim, context: header.join(" | "), done: readRow(cells, header).done };
}
