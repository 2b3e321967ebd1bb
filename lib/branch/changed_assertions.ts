// What did the old tests ask that the new ones do not? A reviewer has to see both, side by side.
import { lineChanges } from "../code/line_changes.ts";
import { splitLocation } from "../finding.ts";
import type { ChangedFile } from "../fitted/work.ts";
import type { ChangedAssertion } from "../result.ts";
import type { TestCase } from "../runners/test_report.ts";
import { sameFile } from "../system/paths.ts";
import { INLINE_TESTS } from "./source_tests.ts";

const MOST_LINES = 8;
const WIDEST_LINE = 200;

const ASSERTS =
  /assert|expect|\bshould\b|\bwant|\b(t|require)\.[A-Za-z]+\(|\b(check|is|ok|equals?|deepEqual|strictEqual)\(/i;

const squeezed = (line: string): string => line.replace(/[\s;,"'`]+/g, "");

function indentOf(lines: readonly string[]): number {
  return lines.reduce((least, line) => line.trim() === "" ? least : Math.min(least, line.search(/\S/)), Infinity);
}

function excerpt(lines: readonly string[]): string {
  const indent = indentOf(lines);
  const shown = lines.slice(0, MOST_LINES).map((line) => line.slice(indent, indent + WIDEST_LINE));
  return shown.join("\n") + (lines.length > MOST_LINES ? "\n…" : "");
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

/** Tells whether a line stands in a text, as one whole line or spread over several. */
function lineFinder(text: string): (line: string) => boolean {
  const lines = text.split("\n").map(squeezed);
  const joined = lines.join("");
  let offset = 0;
  const ends = new Set([0, ...lines.map(({ length }) => offset += length)]);
  return (line) => {
    const wanted = squeezed(line);
    for (let at = joined.indexOf(wanted); at >= 0; at = joined.indexOf(wanted, at + 1)) {
      if (ends.has(at) && ends.has(at + wanted.length)) return true;
    }
    return false;
  };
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
    const [start, isSpread] = [testsStart(file, isCheck), lineFinder(after)];
    const failedHere = failed.filter((test) => test.file === undefined || sameFile(test.file, path));
    const failedLines = failedHere.map(({ failure }) => old[(splitLocation(failure?.place ?? "").line ?? 0) - 1]);
    const { written, afterRemoval } = lineChanges(before, after);
    return [...afterRemoval].filter(([line]) => line >= start).flatMap(([line, removed]) => {
      const added = replacementAt(line, now, written, removed);
      const isFailure = removed.some((text) => failedLines.includes(text));
      const isJoined = squeezed(removed.join("")) === squeezed(added.join(""));
      const lost = removed.filter((text) => isFailure || !(isJoined || kept.has(squeezed(text)) || isSpread(text)));
      const hasAssertion = lost.some((text) => ASSERTS.test(text));
      if (lost.length === 0 || (!hasAssertion && failedHere.length === 0)) return [];
      const shown = (lines: string[]): string[] => {
        const filled = lines.filter((text) => text.trim() !== "");
        return hasAssertion && filled.length > MOST_LINES ? filled.filter((text) => ASSERTS.test(text)) : filled;
      };
      return {
        location: after === "" ? path : `${path}:${Math.min(line, now.length)}`,
        before: excerpt(shown(removed)),
        after: excerpt(shown(added)),
        rank: isFailure ? 0 : hasAssertion ? 1 : 2,
      };
    });
  });
  return found.sort((a, b) => a.rank - b.rank).map(({ rank: _, ...assertion }) => assertion);
}
