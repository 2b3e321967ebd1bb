import type { Mode } from "../ledger/rows.ts";
import type { Conclusion, GateResult, ItemResult } from "../result.ts";
import { now } from "../system/clock.ts";
import { count } from "../words.ts";
import { exitLine } from "./exit_line.ts";
import type { Presentation } from "./options.ts";
import type { Outcome } from "./pipeline.ts";

/** What a result says before any stage has run. An item is `finished` here where its verdict finishes it. */
export type ResultOutline =
  & Pick<GateResult, "mode" | "job" | "seal" | "groupBy" | "items" | "decisions" | "board" | "metrics" | "notes">
  & {
    /** For the end of the exit line. */
    remarks?: string[];
    /** The item that answers for each error, and lends its id to one that has none. */
    wholeItem?: string;
  };

const VOCABULARY: Record<Mode, [string, string, string]> = {
  done: ["DELIVERED", "PARTIALLY DELIVERED", "NOT DELIVERED"],
  known: ["SHIP", "SHIP-WITH-FIXES", "DO-NOT-SHIP"],
};

function verdictOf(
  mode: Mode,
  passed: boolean,
  items: ItemResult[],
  [good, middling, bad] = VOCABULARY[mode],
): string {
  if (!passed) return mode === "done" ? bad : "INCOMPLETE";
  if (items.some(({ verdict }) => verdict === "FAIL")) return bad;
  return items.every(({ verdict }) => verdict === "PASS") ? good : middling;
}

/** Adds to the outline's items what the stages saw of each. */
function completeItems(items: readonly ItemResult[], { notes }: Outcome, failed: Set<string | undefined>): void {
  const byId = new Map<string, ItemResult>();
  for (const item of items) {
    item.finished &&= !failed.has(item.id);
    byId.set(item.id, item);
  }
  for (const seen of notes.flatMap(({ items = [] }) => items)) {
    const item = byId.get(seen.id);
    if (item) Object.assign(item, seen, seen.runs && { runs: item.runs.concat(seen.runs) });
  }
}

/** Turns all that was found into the one result. */
export function conclude(outline: ResultOutline, outcome: Outcome, presentation: Presentation): Conclusion {
  const { mode, job, seal, items, wholeItem } = outline;
  const { warnings, exceptions, notes } = outcome;
  const findings = wholeItem === undefined
    ? outcome.findings
    : outcome.findings.map((finding) =>
      finding.code === "strict-exception" ? finding : { ...finding, id: finding.id ?? wholeItem }
    );
  const failsWhole = wholeItem !== undefined && findings.some(({ id }) => id !== undefined);
  completeItems(items, outcome, new Set([...findings.map(({ id }) => id), ...failsWhole ? [wholeItem] : []]));
  const passed = findings.length === 0;
  const finished = items.filter(({ finished, verdict }) => finished && verdict !== "BLOCKED").length;
  const progress = `${finished} of ${count(items.length, "item")} ${mode === "done" ? "finished" : "checked"}`;
  const remarks = [...notes, outline].flatMap(({ remarks = [] }) => remarks);
  const lines = notes.find((each) => each.lines)?.lines;
  const checks = Map.groupBy(notes.flatMap(({ checks = [] }) => checks), ({ name }) => name);
  const result: GateResult = {
    format: 1,
    passed,
    findings,
    warnings,
    exceptions,
    verdict: verdictOf(mode, passed, items, presentation.vocabulary),
    headline: presentation.headline?.trim() || (job ? `${job}: ${progress}` : progress),
    exitLine: exitLine({ passed, findings, warnings, exceptions, items, lines, seal, mode }, remarks),
    mode,
    job,
    seal,
    time: now().toISOString(),
    groupBy: outline.groupBy,
    items,
    lines,
    checks: Array.from(checks, ([name, seen]) => ({ name, runs: seen.map(({ run }) => run) })),
    decisions: outline.decisions,
    board: outline.board,
    metrics: outline.metrics,
    notes: outline.notes,
  };
  return { result, diff: notes.find(({ diff }) => diff)?.diff };
}
