import { plainText } from "./markdown/inline.ts";
import { readId } from "./markers.ts";

const STATEMENT =
  /requirement|criteri|description|statement|story|behaviou?r|rule|task|summary|goal|objective/i;
const NOT_STATEMENT = /\b(?:id|ref|refs|reference|name|type|status|priority|level|source)\b|#/i;

const wordCount = (cell: string): number => plainText(cell).split(/\s+/).length;

/** A table row as a claim: the cell that states it, with the row's id, and its name as context. */
export function readRow(
  cells: string[],
  header: string[],
): { claim: string; ownId?: string; context?: string } {
  const idAt = cells.findIndex((cell, at) =>
    (at === 0 || /^\W*id\W*$/i.test(header[at] ?? "")) && readId(cell)
  );
  const own = idAt < 0 ? undefined : readId(cells[idAt]!);
  const texts = cells.map((cell, at) => at === idAt ? own!.rest : cell);
  const named = texts.filter((_, at) => STATEMENT.test(header[at] ?? "") && !NOT_STATEMENT.test(header[at]!));
  const claim = named.find((cell) => wordCount(cell) > 3) ??
    (named.some(Boolean) ? named : texts).reduce(
      (best, cell) => wordCount(cell) > wordCount(best) || !best ? cell : best,
      "",
    );
  const name = texts.find((cell) => /\p{L}/u.test(cell));
  if (name === claim) return { claim, ownId: own?.id };
  // "Latency | under 200 ms" says nothing in either cell alone.
  if (wordCount(claim) < 3 || !/^\W*\p{Lu}/u.test(claim)) {
    return { claim: texts.filter(Boolean).join(" | "), ownId: own?.id };
  }
  return { claim, ownId: own?.id, context: name };
}
