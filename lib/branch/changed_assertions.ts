// What did the old tests ask that the new ones do not? A reviewer has to see both, side by side.
import { lineChanges } from "../code/line_changes.ts";
import type { ChangedFile } from "../fitted/work.ts";
import { sameFile } from "../proof/failures.ts";
import type { ChangedAssertion } from "../result.ts";
import type { TestCase } from "../runners/test_report.ts";
import { splitLocation } from "../finding.ts";

const MOST_LINES = 8;

const ASSERTS =
  /assert|expect|\bshould\b|\bwant|\b(t|require)\.[A-Za-z]+\(|\b(check|is|ok|equals?|deepEqual|strictEqual)\(/i;
const INLINE_TESTS = /^\s*#\[(cfg\(test\)|(\w+::)*test)\]/m;

const squeezed = (line: string): string => line.replace(/[\s;,"'`]+/g, "");

function indentOf(lines: readonly string[]): number {
  return lines.reduce((least, line) => line.trim() === "" ? least : Math.min(least, line.search(/\S/)), Infinity);
}

function excerpt(lines: readonly string[]): string {
  const indent = indentOf(lines);
  return [
    ...lines.slice(0, MOST_LINES).map((line) => line.slice(indent, indent + 200)),
    ...lines.length > MOST_LINES ? ["…"] : [],
  ]
    .join("\n");
}

/** The new lines from `line` on, up to where the block of the old ones ends: a new test may follow. */
function replacementAt(
  line: number,
  now: readonly string[],
  written: ReadonlySet<number>,
  removed: string[],
): string[] {
  const isBlank = (at: number): boolean => now[at - 1]?.trim() === "";
  const least = Math.min(indentOf(removed), indentOf(now.slice(line - 1, line)));
  let end = line;
  while (isBlank(end) || (written.has(end) && now[end - 1]!.search(/\S/) >= least)) end++;
  return now.slice(line - 1, end - 1);
}

/** The first line of a file that belongs to tests: all of a check, and the end of a Rust source file. */
function testsStart({ path, after }: ChangedFile, isCheck: (path: string) => boolean): number {
  if (isCheck(path)) return 1;
  const at = path.endsWith(".rs") ? after.search(INLINE_TESTS) : -1;
  return at < 0 ? Infinity : after.slice(0, at).split("\n").length;
}

/**
 * The assertions that were rewritten or taken out, and not only moved or laid out anew. In a file where an old test
 * `failed`, any line counts, since the expected value may stand in a table. A failure's own line comes first.
 */
export function changedAssertions(
  changes: readonly ChangedFile[],
  isCheck: (path: string) => boolean,
  failed: readonly TestCase[],
): ChangedAssertion[] {
  const files = changes.filter((file) => testsStart(file, isCheck) < Infinity);
  const kept = new Set(files.flatMap(({ after }) => after.split("\n").map(squeezed)));
  const found = files.flatMap((file) => {
    const { path, before = "", after } = file;
    const [old, now] = [before, after].map((text) => text.split(/\r?\n/)) as [string[], string[]];
    const [start, joined] = [testsStart(file, isCheck), squeezed(after)];
    const failedHere = failed.filter((test) => test.file === undefined || sameFile(test.file, path));
    const failedLines = failedHere.map(({ failure }) => old[(splitLocation(failure?.place ?? "").line ?? 0) - 1]);
    const { written, afterRemoval } = lineChanges(before, after);
    return [...afterRemoval].filter(([line]) => line >= start).flatMap(([line, removed]) => {
      const lost = removed.filter((text) => !kept.has(squeezed(text)) && !joined.includes(squeezed(text)));
      const hasAssertion = lost.some((text) => ASSERTS.test(text));
      if (lost.length === 0 || (!hasAssertion && failedHere.length === 0)) return [];
      const shown = (lines: string[]): string[] => {
        const filled = lines.filter((text) => text.trim() !== "");
        return hasAssertion && filled.length > MOST_LINES ? filled.filter((text) => ASSERTS.test(text)) : filled;
      };
      return {
        location: after === "" ? path : `${path}:${Math.min(line, now.length)}`,
        before: excerpt(shown(removed)),
        after: excerpt(shown(replacementAt(line, now, written, removed))),
        rank: removed.some((text) => failedLines.includes(text)) ? 0 : hasAssertion ? 1 : 2,
      };
    });
  });
  return found.sort((a, b) => a.rank - b.rank).map(({ rank: _, ...assertion }) => assertion);
}
