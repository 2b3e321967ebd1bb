import type { Program } from "../code/program.ts";
import type { DiffFile, DiffLine } from "../result.ts";
import type { ChangedLine } from "./marked_code.ts";

const CONTEXT_LINES = 2;

/** What is known of a changed line: the items whose proofs ran it, and whether anything did. */
export type Coverage = (line: ChangedLine) => Pick<DiffLine, "ran" | "by">;

function hunksOf(program: Program, watched: Map<number, ChangedLine>, coverage: Coverage): DiffLine[][] {
  const { written, afterRemoval } = program.changes;
  const texts = program.text.replace(/\r?\n$/, "").split(/\r?\n/);
  const shown = new Set(
    [...written, ...afterRemoval.keys()].flatMap((line) =>
      Array.from({ length: 2 * CONTEXT_LINES + 1 }, (_, at) => line - CONTEXT_LINES + at)
    ),
  );
  const hunks: DiffLine[][] = [];
  for (const line of [...shown].filter((line) => line > 0 && line <= texts.length + 1).sort((a, b) => a - b)) {
    if (!shown.has(line - 1) || hunks.length === 0) hunks.push([]);
    const hunk = hunks.at(-1)!;
    for (const text of afterRemoval.get(line) ?? []) hunk.push({ change: "removed", text });
    const [text, changed] = [texts[line - 1], watched.get(line)];
    if (text !== undefined) {
      hunk.push({ change: written.has(line) ? "added" : "same", line, text, ...changed && coverage(changed) });
    }
  }
  return hunks;
}

/** The diff of the source that `lc` reads, with each changed line marked by what ran it. */
export function diffView(programs: readonly Program[], lines: readonly ChangedLine[], coverage: Coverage): DiffFile[] {
  const byProgram = Map.groupBy(lines.filter(({ written }) => written), ({ program }) => program);
  return programs.filter(({ text }) => text !== "").map((program) => {
    const watched = new Map(byProgram.get(program)?.map((changed) => [changed.line, changed]));
    return { path: program.path, hunks: hunksOf(program, watched, coverage) };
  }).filter(({ hunks }) => hunks.length > 0);
}
