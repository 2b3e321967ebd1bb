// Which parts of the diff the Markdown and the HTML report show.
import type { DiffFile, DiffLine } from "../result.ts";

const CONTEXT_LINES = 2;

export const NOT_RUN_TITLE = "Lines that nothing runs";
export const NOT_RUN_EXPLAINED = "No proof and no other test ran these changed lines, so they are the ones to read.";
export const DIFF_TITLE = "The change";
export const DIFF_EXPLAINED = "Beside each changed line are the items whose proofs ran it.";

export const isNotRun = ({ ran }: DiffLine): boolean => ran === false;

export function countNotRun(diff: readonly DiffFile[]): number {
  return diff.flatMap(({ hunks }) => hunks.flat()).filter(isNotRun).length;
}

/** What ran a line, in a word or two. */
export function runBy({ ran, by = [] }: DiffLine): string {
  if (by.length > 0) return by.length > 3 ? `${by.slice(0, 2).join(" ")} +${by.length - 2}` : by.join(" ");
  return ran === undefined ? "" : ran ? "suite" : "not run";
}

/** The lines that nothing runs, each with a little of what is around it. */
export function notRunExcerpts(diff: readonly DiffFile[]): DiffFile[] {
  return diff.map(({ path, hunks }) => ({
    path,
    hunks: hunks.flatMap((hunk) => {
      const lines = hunk.filter(({ change }) => change !== "removed");
      const isNear = (at: number): boolean =>
        at >= 0 && lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(isNotRun);
      const excerpts: DiffLine[][] = [];
      for (const [at, line] of lines.entries()) {
        if (isNear(at) && !isNear(at - 1)) excerpts.push([]);
        if (isNear(at)) excerpts.at(-1)!.push(line);
      }
      return excerpts;
    }),
  })).filter(({ hunks }) => hunks.length > 0);
}

/** The first `most` lines of a diff, and how many are left out. */
export function firstLines(diff: readonly DiffFile[], most: number): { files: DiffFile[]; leftOut: number } {
  let room = most;
  const files = diff.map(({ path, hunks }) => ({
    path,
    hunks: hunks.map((hunk) => {
      room -= hunk.length;
      return hunk.slice(0, Math.max(0, room + hunk.length));
    }).filter(({ length }) => length > 0),
  })).filter(({ hunks }) => hunks.length > 0);
  return { files, leftOut: Math.max(0, -room) };
}
