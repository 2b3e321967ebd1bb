import type { Exception, Finding } from "../finding.ts";
import type { DiffFile, GateResult } from "../result.ts";
import { pathUrl } from "./escape.ts";
import { DIFF_STYLES, diffSection, notRunSection } from "./html_diff.ts";
import { brief, itemsSection, progress, runRow, withCode } from "./html_items.ts";
import { GATE_STYLES } from "./html_styles.ts";
import { badge, banner, type Content, markup, output, renderPage, section, table, type Tone } from "./page.ts";
import { processTable, recordTables } from "./tables.ts";
import {
  byGroup,
  EXCEPTIONS_EXPLAINED,
  FOR_A_PERSON_EXPLAINED,
  FOR_A_PERSON_TITLE,
  forAPerson,
  jobContext,
  NOT_TESTED_EXPLAINED,
  NOT_TESTED_TITLE,
  notTested,
  splitCode,
  splitHint,
  STALE_EXPLAINED,
  STALE_TITLE,
} from "./wording.ts";

/** `notes` are paths from the report's own folder. */
export function renderHtml(result: GateResult, notes: readonly string[], diff: readonly DiffFile[] = []): string {
  const { items } = result;
  const checks = result.checks.flatMap(({ name, runs }) =>
    runs.map((observed) => markup`<p><b>The ${name}</b> <code>${observed.command}</code></p>${runRow(observed)}`)
  );
  return renderPage({
    title: `${result.verdict} · ${result.job ?? "lc gate"}`,
    styles: GATE_STYLES + DIFF_STYLES,
    body: [
      banner({
        tone: toneOf(result),
        title: result.verdict,
        summary: result.headline,
        context: jobContext(result),
        body: markup`${items.length > 0 && progress(items)}<p class="exit-line">${result.exitLine}</p>`,
      }),
      section("Findings", result.findings.map((found) => finding(found, "bad"))),
      section(FOR_A_PERSON_TITLE, forAPerson(items).map(brief), FOR_A_PERSON_EXPLAINED),
      section("Exceptions", result.exceptions.map(exception), EXCEPTIONS_EXPLAINED),
      notRunSection(diff),
      section(NOT_TESTED_TITLE, notTested(items).map(brief), NOT_TESTED_EXPLAINED),
      section("Warnings", result.warnings.map((found) => finding(found, "warn"))),
      coverage(result),
      itemsSection(items),
      diffSection(diff),
      section("Oracle and suite runs", checks),
      recordTables(result).map(table),
      section("Notes", notes.map((path) => markup`<a href="${pathUrl(path)}">${path}</a>`)),
      processTable(result).map(table),
    ],
  });
}

export function renderStaleHtml(reason: string): string {
  const body = banner({ tone: "quiet", title: STALE_TITLE, summary: STALE_EXPLAINED, body: output(reason) });
  return renderPage({ title: STALE_TITLE, body });
}

/** An audit can pass the gate and still bring bad news. */
function toneOf({ passed, items }: GateResult): Tone {
  if (!passed || items.some(({ verdict }) => verdict === "FAIL")) return "bad";
  return items.every(({ verdict }) => verdict === "PASS") ? "good" : "warn";
}

export function finding({ code, id, message, hint, location, detail }: Finding, tone: Tone): Content {
  const next = withCode(splitHint(hint));
  return [
    headline(id, message, badge(tone, code)),
    location && markup`<p class="soft">At <code>${location}</code></p>`,
    hint && markup`<p class="soft">Next: ${next}</p>`,
    detail && markup`<details class="detail"><summary>Details</summary>${output(detail)}</details>`,
  ];
}

export function exception({ kind, id, message }: Exception): Content {
  return headline(id, message, badge("warn", kind));
}

export function headline(id: string | undefined, message: string, label: Content): Content {
  return markup`<p class="message">${id && markup`<b>${id}</b> `}${withCode(splitCode(message))} ${label}</p>`;
}

function coverage({ items, groupBy }: GateResult): Content {
  const rows = byGroup(items).map(([group, members]) => markup`<li><span>${group}</span>${progress(members)}</li>\n`);
  return rows.length > 0 &&
    markup`<section><h2>Coverage by ${groupBy}</h2><ul class="card coverage">${rows}</ul></section>`;
}
