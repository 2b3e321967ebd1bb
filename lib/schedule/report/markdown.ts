import { escapeMarkdown as text, markdownCode as code } from "../../report/escape.ts";
import type { Delta } from "../delta.ts";
import { headlineOf, type History, historyContext, remarksOf, runsTable } from "./history.ts";
import { listsOf, placeOf, remarksOn, SHOWN, TITLES, withRule } from "./text.ts";

export function renderHistoryMarkdown(history: History): string {
  const blocks = [
    `# ${text(history.schedule.name)}: ${headlineOf(history)}`,
    ...remarksOf(history).map((remark) => `> ${text(remark)}`),
    text(historyContext(history).join(" · ")),
    ...history.complete ? findings(history.complete.delta) : [],
    ...history.runs.length > 0 ? runs(history) : [],
  ];
  return `${blocks.join("\n\n")}\n`;
}

function findings(delta: Delta): string[] {
  return listsOf(delta, () => SHOWN).flatMap(({ bucket, total, shown }) => {
    const items = shown.map((entry) => {
      const [place, remarks] = [placeOf(entry), remarksOn(entry, bucket)];
      const parts = [
        place && code(place),
        text(withRule(entry)),
        remarks && `(${text(remarks)})`,
        code(entry.id),
      ];
      return `- ${parts.filter(Boolean).join(" ")}`;
    });
    if (total > shown.length) items.push(`- and ${total - shown.length} more, which the text report lists`);
    return [`## ${TITLES[bucket]} (${total})`, items.join("\n")];
  });
}

/** None of the cells is a user's text. */
function runs(history: History): string[] {
  const { title, columns, rows } = runsTable(history);
  const lines = [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return [`## ${title}`, lines.join("\n")];
}
