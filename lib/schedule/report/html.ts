import { badge, banner, type Content, markup, renderPage, table, type Tone } from "../../report/page.ts";
import type { Delta, ListedFinding } from "../delta.ts";
import type { StoredRun } from "../runs.ts";
import type { Bucket } from "../track.ts";
import { chart, CHART_STYLES } from "./chart.ts";
import { headlineOf, type History, historyContext, remarksOf, runsTable } from "./history.ts";
import { listsOf, placeOf, remarksOn, SHOWN, TITLES } from "./text.ts";

const STYLES = `${CHART_STYLES}
.remark { margin-top: .5rem }
.finding { display: flex; flex-wrap: wrap; gap: 0 .9rem; font-size: .8125rem }
.rows.toned > li { box-shadow: inset 3px 0 var(--tone) }
.rows .badge { white-space: normal }
td { min-width: 0 }
`;

const TONES: Record<Bucket, Tone> = {
  new: "bad",
  regressed: "bad",
  fixed: "good",
  persisting: "info",
  suppressed: "quiet",
};

export function renderHistoryHtml(history: History): string {
  const { schedule, runs, complete } = history;
  const headline = headlineOf(history);
  return renderPage({
    title: `${schedule.name}: ${headline}`,
    styles: STYLES,
    body: [
      banner({
        tone: toneOf(runs.at(-1)),
        title: schedule.name,
        summary: headline,
        context: historyContext(history),
        body: remarksOf(history).map((remark) => markup`<p class="remark">${remark}</p>`),
      }),
      chart(runs),
      complete && findings(complete.delta),
      runs.length > 0 && table(runsTable(history)),
    ],
  });
}

function toneOf(latest: StoredRun | undefined): Tone {
  if (!latest || latest.status === "baseline") return "quiet";
  if (latest.status === "failed") return "warn";
  return latest.counts.new + latest.counts.regressed > 0 ? "bad" : "good";
}

function findings(delta: Delta): Content {
  return listsOf(delta, () => SHOWN).map(({ bucket, total, shown }) =>
    markup`
<section id="${bucket}">
<h2>${TITLES[bucket]} <span class="amount">${total}</span></h2>
<ul class="card rows toned ${TONES[bucket]}">
${shown.map((entry) => finding(entry, bucket))}
${
      total > shown.length &&
      markup`<li class="soft">and ${total - shown.length} more, which the text report lists</li>`
    }
</ul>
</section>`
  );
}

function finding(entry: ListedFinding, bucket: Bucket): Content {
  const facts = [placeOf(entry), remarksOn(entry, bucket), `id ${entry.id}`].filter(Boolean);
  return markup`<li><p>${entry.message} ${entry.rule && badge("quiet", entry.rule)}</p>
<p class="finding soft">${facts.map((fact) => markup`<span>${fact}</span> `)}</p></li>\n`;
}
