import type { DiffFile, DiffLine } from "../result.ts";
import { count } from "../words.ts";
import {
  countNotRun,
  DIFF_EXPLAINED,
  DIFF_TITLE,
  firstLines,
  NOT_RUN_EXPLAINED,
  NOT_RUN_TITLE,
  notRunExcerpts,
  runBy,
} from "./diff_excerpts.ts";
import { type Content, markup } from "./page.ts";

const MOST_NOT_RUN = 1000;
const MOST_LINES = 5000;

export const DIFF_STYLES = `
.file + .file { border-top: 1px solid var(--line) }
.file > summary { padding: .55rem 1rem; font: 600 .8125rem/1.55 var(--mono) }
.hunk { border-top: 1px solid var(--line); font: .78rem/1.6 var(--mono) }
.line { display: grid; grid-template-columns: 3.2rem minmax(0, 1fr) auto; gap: 0 .75rem; padding-right: 1rem; border-left: 3px solid transparent }
.line > :first-child { color: var(--soft); text-align: right; user-select: none }
.line > :nth-child(2) { white-space: pre-wrap; tab-size: 4 }
.line > :last-child { max-width: 9rem; color: var(--tone); font-size: .72rem; user-select: none }
.line.same, .line.removed { color: var(--soft) }
.line.removed > :nth-child(2) { text-decoration: line-through }
.line.good, .line.quiet { border-color: var(--tone) }
.line.warn { border-color: var(--tone); background: color-mix(in srgb, var(--tone) 17%, var(--card)) }
.line.warn > :last-child { font-weight: 700 }
.left-out { padding: .55rem 1rem; border-top: 1px solid var(--line) }
@media (max-width: 46rem) {
  .hunk { font-size: .7rem }
  .line { grid-template-columns: 1.9rem minmax(0, 1fr) auto; gap: 0 .4rem; padding-right: .4rem }
  .line > :nth-child(2) { tab-size: 2 }
  .line > :last-child { max-width: 3.6rem; font-size: .64rem }
}
`;

function row(line: DiffLine): Content {
  const look = line.change !== "added" ? line.change : line.ran === undefined ? "quiet" : line.ran ? "good" : "warn";
  return markup`<div class="line ${look}"><span>${line.line ?? "−"}</span><span>${line.text}</span><span title="${
    line.by?.join(" ")
  }">${runBy(line)}</span></div>\n`;
}

function card(diff: readonly DiffFile[], most: number, isOpen: boolean): Content {
  const { files, leftOut } = firstLines(diff, most);
  const shown = files.map(({ path, hunks }) =>
    markup`<details class="file"${isOpen && " open"}><summary>${path}</summary>${
      hunks.map((hunk) => markup`<div class="hunk">${hunk.map(row)}</div>`)
    }</details>\n`
  );
  return markup`<div class="card">${shown}${
    leftOut > 0 && markup`<p class="left-out soft">And ${count(leftOut, "more line")}</p>`
  }</div>`;
}

export function notRunSection(diff: readonly DiffFile[], introduction = NOT_RUN_EXPLAINED): Content {
  const amount = countNotRun(diff);
  return amount > 0 && markup`
<section id="not-run">
<h2>${NOT_RUN_TITLE} <span class="amount">${amount}</span></h2>
<p class="introduction">${introduction}</p>
${card(notRunExcerpts(diff), MOST_NOT_RUN, true)}
</section>`;
}

export function diffSection(diff: readonly DiffFile[], introduction = DIFF_EXPLAINED): Content {
  return diff.length > 0 && markup`
<section id="diff">
<h2>${DIFF_TITLE} <span class="amount">${count(diff.length, "file")}</span></h2>
<p class="introduction">${introduction}</p>
${card(diff, MOST_LINES, diff.length <= 3)}
</section>`;
}
