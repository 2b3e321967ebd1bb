import type { DiffFile, DiffLine } from "../result.ts";
import { count, shorten } from "../words.ts";
import {
  countNotRun,
  DIFF_EXPLAINED,
  DIFF_TITLE,
  firstLines,
  isNotRun,
  NOT_RUN_EXPLAINED,
  NOT_RUN_TITLE,
  notRunExcerpts,
  runBy,
} from "./diff_excerpts.ts";
import { markdownCode, markdownCodeBlock } from "./escape.ts";

// A report has to fit into a comment on a pull request.
const MOST_NOT_RUN = 100;
const MOST_LINES = 200;
const WIDEST_LINE = 120;

/** A viewer that knows diffs colours a line by its first character. */
function signOf(line: DiffLine): string {
  return isNotRun(line) ? "!" : { added: "+", removed: "-", same: " " }[line.change];
}

function blocks(diff: readonly DiffFile[], most: number): string[] {
  const { files, leftOut } = firstLines(diff, most);
  return [
    ...files.flatMap(({ path, hunks }) => {
      const width = Math.max(...hunks.flat().map((line) => shorten(runBy(line), 20).length));
      const row = (line: DiffLine): string =>
        `${signOf(line)} ${shorten(runBy(line), 20).padEnd(width)} ${String(line.line ?? "").padStart(4)}  ${
          line.text.slice(0, WIDEST_LINE)
        }`.trimEnd();
      return [
        markdownCode(path),
        markdownCodeBlock(hunks.map((hunk) => hunk.map(row).join("\n")).join("\n…\n"), "diff"),
      ];
    }),
    ...leftOut > 0 ? [`And ${count(leftOut, "more line")}, which the HTML report shows.`] : [],
  ];
}

export function notRunSection(diff: readonly DiffFile[], introduction = NOT_RUN_EXPLAINED): string[] {
  const amount = countNotRun(diff);
  return amount > 0
    ? [`## ${NOT_RUN_TITLE} (${amount})`, introduction, ...blocks(notRunExcerpts(diff), MOST_NOT_RUN)]
    : [];
}

export function diffSection(diff: readonly DiffFile[], introduction = DIFF_EXPLAINED): string[] {
  return diff.length > 0 ? [`## ${DIFF_TITLE}`, introduction, ...blocks(diff, MOST_LINES)] : [];
}
