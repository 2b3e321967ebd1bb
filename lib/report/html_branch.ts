import type { ChangedAssertion, DiffFile, GateResult, Tick } from "../result.ts";
import {
  BRANCH_DIFF,
  branchContext,
  type BranchResult,
  SECTIONS,
  TICK_STATES,
  ticksByState,
  wentRed,
  withoutBranchId,
  withoutItemIds,
} from "./branch_wording.ts";
import { exception, finding, headline } from "./html.ts";
import { DIFF_STYLES, diffSection, notRunSection } from "./html_diff.ts";
import { GATE_STYLES } from "./html_styles.ts";
import { badge, banner, type Content, markup, output, renderPage, section, type Tone } from "./page.ts";

const STYLES = `
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0 .75rem }
.sides > div { min-width: 0 }
.sides pre { border-left: 3px solid var(--tone) }
`;

const TONES: Record<Tick["state"], Tone> = { missing: "bad", shown: "good", present: "info", unchecked: "quiet" };

function titled([title, introduction]: readonly [string, string], entries: readonly Content[]): Content {
  return section(title, entries, introduction);
}

function assertion({ location, before, after }: ChangedAssertion): Content {
  const side = (tone: Tone, label: string, lines: string): Content =>
    markup`<div class="${tone}"><p class="soft">${label}</p>${lines && output(lines)}</div>`;
  return markup`<p><code>${location}</code></p><div class="sides">${side("bad", "Old", before)}${
    side("good", after ? "New" : "Nothing takes its place", after)
  }</div>`;
}

function tick({ id, claim, src, state }: Tick): Content {
  return [
    headline(id, claim, badge(TONES[state], state)),
    markup`<p class="soft"><code>${src}</code> · ${TICK_STATES[state]}</p>`,
  ];
}

function redTests(result: GateResult): Content {
  const { tests = [], failure } = wentRed(result) ?? {};
  const [title, introduction] = SECTIONS.red;
  return failure !== undefined && markup`
<section>
<h2>${title}</h2>
<p class="introduction">${introduction}</p>
<ul class="card rows"><li>${tests.map((name) => markup`<p><code>${name}</code></p>`)}${output(failure)}</li></ul>
</section>`;
}

export function renderBranchHtml(result: BranchResult, diff: readonly DiffFile[] = []): string {
  const lines = withoutItemIds(diff);
  return renderPage({
    title: `${result.verdict} · lc gate`,
    styles: GATE_STYLES + DIFF_STYLES + STYLES,
    body: [
      banner({
        tone: result.passed ? "good" : "bad",
        title: result.verdict,
        summary: result.headline,
        context: branchContext(result),
        body: markup`<p class="exit-line">${result.exitLine}</p>`,
      }),
      section("Findings", withoutBranchId(result.findings, result).map((found) => finding(found, "bad"))),
      titled(SECTIONS.exceptions, withoutBranchId(result.exceptions, result).map(exception)),
      titled(SECTIONS.assertions, result.branch.changedAssertions.map(assertion)),
      section("Warnings", withoutBranchId(result.warnings, result).map((found) => finding(found, "warn"))),
      notRunSection(lines, BRANCH_DIFF.notRun),
      redTests(result),
      titled(SECTIONS.ticks, ticksByState(result).flatMap(([, boxes]) => boxes.map(tick))),
      diffSection(lines, BRANCH_DIFF.all),
    ],
  });
}
