import { InputError } from "../errors.ts";
import { listSome } from "../words.ts";

/** Ids and ranges that were given one by one, or with commas between them. */
export function splitIdList(given: readonly string[]): string[] {
  return given.flatMap((list) => list.split(",")).map((entry) => entry.trim()).filter(Boolean);
}

/** The rows that an id or a range such as `T4..T9` names. A range goes by the order of the rows. */
export function rowsNamed<Row extends { id: string }>(entry: string, rows: readonly Row[]): Row[] {
  const indexOf = (id: string): number => {
    const exact = rows.findIndex((row) => row.id === id);
    return exact >= 0 ? exact : rows.findIndex((row) => row.id.toLowerCase() === id.toLowerCase());
  };
  const ends = indexOf(entry) >= 0 ? [entry] : entry.split(/\s*\.\.\s*/);
  const [first = -1, last = first] = ends.map(indexOf);
  return first < 0 || ends.length > 2 ? [] : rows.slice(first, last + 1);
}

/** The rows that the values of a flag name, in their own order. Each value has to name some. */
export function pickIds<Row extends { id: string }>(
  flag: string,
  given: readonly string[],
  rows: readonly Row[],
): Row[] {
  const picked = new Set(
    splitIdList(given).flatMap((entry) => {
      const named = rowsNamed(entry, rows);
      if (named.length > 0) return named;
      throw new InputError(
        `Cannot use ${flag} "${entry}": ${
          entry.includes("..") ? "no items run from the one to the other" : "there is no such item"
        }`,
        `Give ids, or ranges such as T4..T9. The ids are ${listSome(rows.map(({ id }) => id), 12)}`,
      );
    }),
  );
  return rows.filter((row) => picked.has(row));
}
