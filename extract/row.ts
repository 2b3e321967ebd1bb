import { HAS_LETTER } from "./letters.ts";
import { plainText } from "./markdown/inline.ts";
import { readId } from "./markers.ts";
import type { RuleMatch } from "./rule.ts";

const STATEMENT = /requirement|criteri|description|statement|story|behaviou?r|rule|task|summary|goal|objective/i;
const NOT_STATEMENT = /\b(?:id|ref|refs|reference|name|type|priority|level|source)\b|#/i;
/** Columns that change as the work goes on. In a claim, they would make an old row look new. */
const PROGRESS = /^\W*(?:status|state|done|progress|owner|assignee|evidence|pr)\W*$/i;
/** Columns that explain a statement, and are never the statement. */
const ASIDE = /^\W*(?:rationale|reason|why|notes?|comments?|benefit)\W*$/i;
const FINISHED = /^\W*(?:done|completed?)\W*$|^✅/i;

/** Of all markup, only a tag, a reference or the inside of a link can add or hide a space. */
const wordCount = (cell: string): number =>
  (/[<&]|\]\([^()\s]*\s/.test(cell) ? plainText(cell) : cell).split(/\s+/).length;

function opensWithCapital(text: string): boolean {
  const [start] = /^\W*\w?/.exec(text)!;
  return start !== start.toLowerCase();
}

function wordiest(cells: string[]): string {
  return cells.reduce((best, cell) => !best || wordCount(cell) > wordCount(best) ? cell : best, "");
}

/** `| As a | I want to | So that |`: a user story in parts. */
export function isStoryTable(header: string[]): boolean {
  return header.some((name) => /^\W*I want\b/i.test(name));
}

/** A table row as a claim: the cell that states it, with the row's id, and its name as context. */
export function readRow(
  cells: string[],
  header: string[],
): Pick<RuleMatch, "claim" | "ownId" | "context" | "done"> {
  const isProgress = (at: number): boolean => PROGRESS.test(header[at] ?? "");
  const idAt = cells.findIndex((cell, at) =>
    (!cells.slice(0, Math.min(at, 2)).some(Boolean) || /^\W*id\W*$/i.test(header[at] ?? "")) && readId(cell)
  );
  const own = idAt < 0 ? undefined : readId(cells[idAt]!);
  const row = {
    ownId: own?.id,
    done: cells.some((cell, at) => isProgress(at) && FINISHED.test(cell)) || undefined,
  };
  const texts = cells.map((cell, at) => at === idAt ? own!.rest : isProgress(at) ? "" : cell);
  const named = texts.filter((cell, at) =>
    cell && STATEMENT.test(header[at] ?? "") && !NOT_STATEMENT.test(header[at]!)
  );
  const claim = named.find((cell) => wordCount(cell) > 3) ??
    wordiest(named.length > 0 ? named : texts.filter((_, at) => !ASIDE.test(header[at] ?? "")));
  const name = texts.find((cell) => HAS_LETTER.test(cell));
  const isStatement = !isStoryTable(header) && wordCount(claim) > 2 &&
    (claim === name || opensWithCapital(claim));
  // "Latency | under 200 ms" says nothing in either cell alone.
  if (!isStatement && !(own && claim === name)) return { ...row, claim: texts.filter(Boolean).join(" | ") };
  return { ...row, claim, context: claim === name ? undefined : name };
}

/** A row's cells as one claim, less those that change as the work goes on. */
export function wholeRow(cells: string[], header: string[]): string {
  return cells.filter((cell, at) => cell && !PROGRESS.test(header[at] ?? "")).join(" | ");
}

const BEFORE = /^\W*(?:before|current|old)\b|[改更正]前/i;
const AFTER = /^\W*(?:after|new|proposed)\b|[改更正][后後]/i;

/** A row of a Before/After table asks for its After. Where that is one word or a figure, it needs the whole row. */
export function readChange(cells: string[], header: string[]): Pick<RuleMatch, "claim" | "context"> | undefined {
  const after = header.findIndex((name) => AFTER.test(name));
  const target = header.slice(0, Math.max(after, 0)).some((name) => BEFORE.test(name)) && cells[after];
  if (!target) return undefined;
  const named = cells.map((cell, at) => header[at] ? `${header[at]}: ${cell}` : cell);
  return /`|[a-z].*\s.*[a-z]|[^ -~]{4}/i.test(target.slice(0, 200))
    ? { claim: target, context: named.slice(0, after).join(" | ") }
    : { claim: named.slice(0, after + 1).join(" | ") };
}
