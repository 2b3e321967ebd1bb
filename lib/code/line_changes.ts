import { diffArrays } from "npm:diff@10.0.1";

/** Past this many changed lines, a line counts as new when the old file has none like it. */
const LONGEST_DIFF = 2000;

/** How a file's lines changed. Indentation, line ends and blank lines do not count. */
export interface LineChanges {
  /** The numbers of the lines that were added or changed. */
  written: Set<number>;
  /** For each line that follows a removal, the lines that were removed. */
  afterRemoval: Map<number, string[]>;
}

export function lineChanges(before: string, after: string): LineChanges {
  const [old, now] = [before, after].map((text) => text.split(/\r?\n/)) as [string[], string[]];
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trim());
  const changes = diffArrays(trimmed(old), trimmed(now), { maxEditLength: LONGEST_DIFF });
  const found: LineChanges = { written: new Set(), afterRemoval: new Map() };
  if (!changes) {
    const known = new Set(trimmed(old)).add("");
    return { ...found, written: new Set(trimmed(now).flatMap((line, n) => known.has(line) ? [] : n + 1)) };
  }
  let [line, oldLine] = [1, 0];
  for (const { added, removed, value } of changes) {
    if (removed && value.some(Boolean)) found.afterRemoval.set(line, old.slice(oldLine, oldLine + value.length));
    if (added) value.forEach((text, n) => text && found.written.add(line + n));
    if (!removed) line += value.length;
    if (!added) oldLine += value.length;
  }
  return found;
}
