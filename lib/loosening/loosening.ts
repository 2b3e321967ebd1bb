/** One way in which a file now asks less of the project. */
export interface Loosening {
  path: string;
  /** On head, where something there shows it. */
  line?: number;
  /** Such as `fail_under went from 90 to 40`. */
  what: string;
}

/** The number of the first line of `after` that holds all the words and that `before` lacks. */
export function newLineWith(before: string, after: string, ...words: string[]): number | undefined {
  const old = new Set(before.split("\n").map((line) => line.trim()));
  const at = after.split("\n").findIndex((line) => !old.has(line.trim()) && words.every((word) => line.includes(word)));
  return at < 0 ? undefined : at + 1;
}
