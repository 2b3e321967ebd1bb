// Finds a job's items again among the rows of their document.
import { isTracked, type Requirement } from "../../extract/requirement.ts";
import { bareClaim } from "../requirements/missing_from.ts";

export interface Pairable {
  id: string;
  claim: string;
  section?: string;
  src?: string;
}

type Key = (row: Pairable) => string | undefined;

/** Pairs what has the same key, where just one on each side has it. Among twins, a guess could tick the wrong box. */
function pairByKeys<T extends Pairable>(
  items: readonly T[],
  rows: readonly Requirement[],
  keys: Key[],
): Map<T, Requirement> {
  const pairs = new Map<T, Requirement>();
  for (const keyOf of keys) {
    const paired = new Set(pairs.values());
    const free = Map.groupBy(rows.filter((row) => !paired.has(row)), keyOf);
    for (const [key, [item, twin]] of Map.groupBy(items.filter((item) => !pairs.has(item)), keyOf)) {
      const candidates = free.get(key) ?? [];
      // A remark may repeat the words of a task.
      const [row, other] = candidates.some(isTracked) ? candidates.filter(isTracked) : candidates;
      if (key !== undefined && row && !twin && !other) pairs.set(item!, row);
    }
  }
  return pairs;
}

/** The row that has each item's words. */
function pairByWords<T extends Pairable>(items: readonly T[], rows: readonly Requirement[]): Map<T, Requirement> {
  const words = new Map([...items, ...rows].map((row: Pairable) => [row, bareClaim(row.claim)]));
  return pairByKeys(items, rows, [
    (row) => `${row.id}\n${words.get(row)}`,
    (row) => row.section && `${row.section}\n${words.get(row)}`,
    (row) => row.src && `${row.src}\n${words.get(row)}`,
    (row) => words.get(row),
  ]);
}

/** For items in other words than any row's: the row that has the item's id, or else stands on its line. */
function pairByPlace<T extends Pairable>(items: readonly T[], rows: readonly Requirement[]): Map<T, Requirement> {
  return pairByKeys(items, rows, [({ id }) => id, ({ src }) => src]);
}

/** Both in turn. `reworded` has the items that only their place could pair. */
export function pairWithRows<T extends Pairable>(
  items: readonly T[],
  rows: readonly Requirement[],
): { same: Map<T, Requirement>; reworded: Map<T, Requirement> } {
  const same = pairByWords(items, rows);
  const paired = new Set(same.values());
  return {
    same,
    reworded: pairByPlace(items.filter((item) => !same.has(item)), rows.filter((row) => !paired.has(row))),
  };
}
