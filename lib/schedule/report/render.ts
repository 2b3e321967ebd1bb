// This folder writes a schedule's findings and history as text, Markdown, HTML or JSON.
import { printable } from "../../words.ts";
import type { ReportFormat } from "../choices.ts";
import { byBucket } from "../delta.ts";
import { headlineOf, type History, historyContext, remarksOf, runsTable } from "./history.ts";
import { listFindings } from "./text.ts";

export async function renderHistory(history: History, format: ReportFormat): Promise<string> {
  switch (format) {
    case "text":
      return renderText(history);
    case "markdown":
      return (await import("./markdown.ts")).renderHistoryMarkdown(history);
    case "html":
      return (await import("./html.ts")).renderHistoryHtml(history);
    case "json":
      return renderJson(history);
  }
}

function renderText(history: History): string {
  const { columns, rows } = runsTable(history);
  const cells = [columns, ...rows].map((row) => row.map(String));
  const widths = columns.map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]!.length), 0));
  const blocks = [
    [`${history.schedule.name}: ${headlineOf(history)}`, ...remarksOf(history), ...historyContext(history)],
    history.complete ? listFindings(history.complete.delta, true) : [],
    rows.length > 0 ? cells.map((row) => row.map((cell, at) => cell.padEnd(widths[at]!)).join("  ").trimEnd()) : [],
  ];
  return `${printable(blocks.map((lines) => lines.join("\n")).filter(Boolean).join("\n\n"))}\n`;
}

/** The status is the newest run's, and the lists are the newest complete run's. */
function renderJson({ schedule, runs, complete }: History): string {
  const { status, reason } = runs.at(-1) ?? {};
  const report = {
    name: schedule.name,
    status,
    reason,
    ...byBucket((bucket) => complete?.delta[bucket] ?? []),
    runs: runs.map(({ run, time, commit, status, reason, counts }) => ({
      run,
      time,
      commit,
      status,
      reason,
      counts,
    })),
  };
  return `${JSON.stringify(report)}\n`;
}
