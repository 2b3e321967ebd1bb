import { type Content, markup } from "../../report/page.ts";
import { count } from "../../words.ts";
import { openCount } from "../delta.ts";
import type { StoredRun } from "../runs.ts";
import { outcomeOf, utc } from "./text.ts";

const MOST_RUNS = 100;
/** In pixels. Widths are percentages, so the chart fits any screen and its text keeps its size. */
const PLOT = { top: 12, height: 180, labels: 26 };

export const CHART_STYLES = `
.chart { padding: 1rem 1rem .5rem }
.chart svg { display: block; width: calc(100% - 3rem); margin-left: 3rem; overflow: visible }
.chart text { fill: var(--soft); font-size: .75rem }
.chart .grid { stroke: var(--line) }
.chart .open { stroke: var(--tone); stroke-width: 2; fill: var(--tone) }
.chart .new, .chart .fixed { fill: var(--tone) }
.chart .failed { fill: var(--tone); opacity: .2 }
.chart .slot { fill: transparent }
.chart g:hover .slot { fill: var(--sunken) }
.legend { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; margin-bottom: .6rem; font-size: .8125rem }
.legend i { display: inline-block; width: .7rem; height: .7rem; margin-right: .35rem; border-radius: 3px; background: var(--tone) }
.legend .warn { opacity: .3 }
`;

interface Scale {
  /** `part` is how far across the slot of run `at`, from 0 to 1. */
  x(at: number, part: number): string;
  width(part: number): string;
  y(amount: number): number;
}

/** Open findings as a line, and new and fixed ones as bars, over the runs. */
export function chart(all: readonly StoredRun[]): Content {
  const runs = all.slice(-MOST_RUNS);
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return false;
  const top = roundUp(Math.max(...runs.flatMap(({ counts }) => [openCount(counts), counts.fixed])));
  const width = (part: number): string => `${(100 * part / runs.length).toFixed(3)}%`;
  const scale: Scale = {
    x: (at, part) => width(at + part),
    width,
    y: (amount) => PLOT.top + Math.round(PLOT.height * (1 - amount / top) * 10) / 10,
  };
  const grid = [0, top / 2, top].map((amount) => [amount, scale.y(amount)]).map(([amount, y]) =>
    markup`<line class="grid" x2="100%" y1="${y}" y2="${y}"/><text x="-8" y="${y}" dy="4" text-anchor="end">${amount}</text>`
  );
  const floor = scale.y(0) + PLOT.labels - 6;
  const label = `Open, new and fixed findings over ${count(runs.length, "run")}. The table of runs has the numbers.`;
  return markup`
<section>
<h2>Findings over time</h2>
<div class="card chart">
<p class="legend"><span><i class="info"></i>Open</span><span><i class="bad"></i>New or regressed</span><span><i class="good"></i>Fixed</span>${
    runs.some(({ status }) => status === "failed") && markup`<span><i class="warn"></i>Failed run</span>`
  }</p>
<svg height="${scale.y(0) + PLOT.labels}" role="img" aria-label="${label}">
${grid}
${runs.map((run, at) => bars(run, at, scale))}
${openLine(runs, scale)}
<text y="${floor}">${first.time.slice(0, 10)}</text>
${last !== first && markup`<text x="100%" y="${floor}" text-anchor="end">${last.time.slice(0, 10)}</text>`}
</svg>
</div>
</section>`;
}

/** An even number at or a little above `amount`, so that the middle grid line is whole too. */
function roundUp(amount: number): number {
  const step = 2 * 10 ** Math.max(0, String(amount).length - 2);
  return Math.max(1, Math.ceil(amount / step)) * step;
}

function bars(run: StoredRun, at: number, { x, width, y }: Scale): Content {
  const { status, counts } = run;
  const box = (kind: string, from: number, part: number, top: number): Content =>
    markup`<rect class="${kind}" x="${x(at, from)}" width="${width(part)}" y="${top}" height="${
      (y(0) - top).toFixed(1)
    }"/>`;
  // One finding among thousands still has to show.
  const bar = (kind: string, from: number, amount: number): Content =>
    amount > 0 && box(kind, from, 0.22, Math.min(y(amount), y(0) - 2));
  return markup`<g data-run="${run.run}"><title>Run ${run.run}, ${utc(run.time)}: ${outcomeOf(run, counts)}</title>${[
    box(status === "failed" ? "failed warn" : "slot", 0, 1, PLOT.top),
    bar("new bad", 0.26, counts.new + counts.regressed),
    bar("fixed good", 0.52, counts.fixed),
  ]}</g>\n`;
}

/** A failed run has no point, and a new baseline starts a new line. */
function openLine(runs: readonly StoredRun[], { x, y }: Scale): Content {
  const points = runs.flatMap(({ status, counts }, at) =>
    status === "failed" ? [] : [{ x: x(at, 0.5), y: y(openCount(counts)), joined: status === "complete" }]
  );
  return points.map((point, at) => {
    const from = point.joined && points[at - 1];
    return [
      from && markup`<line class="open info" x1="${from.x}" y1="${from.y}" x2="${point.x}" y2="${point.y}"/>`,
      markup`<circle class="open info" cx="${point.x}" cy="${point.y}" r="2"/>\n`,
    ];
  });
}
