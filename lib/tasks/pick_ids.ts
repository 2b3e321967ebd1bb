import { InputError } from "../errors.ts";
import { listSome } from "../words.ts";

/** Ids and ranges that were given one by one, or with commas between them. */
export function splitIdList(given: readonly string[]): string[] {
  return given.flatMap((list) => list.split(",")).map((entry) => entry.trim()).filter(Boolean);
}

/**
 * The rows that an id or a range such as `T4..T9` names. A range goes by the order of the rows.
 * `withSubTasks` lets 2 stand for 2.1 and 2.2 as well.
 */
export function rowsNamed<Row extends { id: string }>(
  entry: string,
  rows: readonly Row[],
  withSubTasks = false,
): Row[] {
  const named = (name: string): Row[] => {
    const fold = (id: string): string => isExact ? id : id.toLowerCase();
    const isExact = rows.some(({ id }) => id === name);
    return rows.filter(({ id }) => fold(id) === fold(name) || withSubTasks && fold(id).startsWith(fold(`${name}.`)));
  };
  const [whole, ends] = [named(entry), entry.split(/\s*\.\.\s*/)];
  if (whole.length > 0 || ends.length !== 2) return whole;
  const [first, last] = [named(ends[0]!)[0], named(ends[1]!).at(-1)];
  return first && last ? rows.slice(rows.indexOf(first), rows.indexOf(last) + 1) : [];
}

/** The rows that the values of a flag name, in their own order. Each value has to name some. */
export function pickIds<Row extends { id: string }>(
  flag: string,
  given: readonly string[],
  rows: readonly Row[],
  withSubTasks = false,
): Row[] {
  const picked = new Set(
    splitIdList(given).flatMap((entry) => {
      const named = rowsNamed(entry, rows, withSubTasks);
      if (named.length > 0) return named;
      throw new InputError(
        `Cannot use ${flag} "${entry}": ${
          entry.includes("..") ? "no items run from its first id to its last" : "there is no such item"
        }`,
        `Give ids, or ranges such as T4..T9. The ids are ${listSome(rows.map(({ id }) => id), 12)}`,
      );
    }),
  );
  return rows.filter((row) => picked.has(row));
}
