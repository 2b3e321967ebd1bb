// The tables that close the Markdown and the HTML report.
import type { GateResult, ItemResult } from "../result.ts";
import { byGroup, byState, ITEM_STATES, listPairs, stateOf } from "./wording.ts";

export interface Table {
  title: string;
  columns: string[];
  rows: (string | number)[][];
}

type Cell = string | number | undefined;

/** Nothing if there is no row, and no column that is blank all the way down. */
function table<Row>(
  title: string,
  rows: readonly Row[],
  columns: Record<string, (row: Row) => Cell>,
): Table[] {
  const used = Object.entries(columns).filter(([, cell]) => rows.some((row) => (cell(row) ?? "") !== ""));
  if (used.length === 0) return [];
  const cells = rows.map((row) => used.map(([, cell]) => cell(row) ?? ""));
  return [{ title, columns: used.map(([name]) => name), rows: cells }];
}

export function coverageTable({ items, groupBy }: GateResult): Table[] {
  if (items.length === 0) return [];
  const states = byState(items).map(([state]) => state).reverse();
  return [{
    title: `Coverage by ${groupBy}`,
    columns: [
      groupBy.replace(/^./, (first) => first.toUpperCase()),
      "Items",
      ...states.map((key) => ITEM_STATES[key]),
    ],
    rows: byGroup(items).map(([group, members]) => [
      group,
      members.length,
      ...states.map((state) => members.filter((item) => stateOf(item) === state).length),
    ]),
  }];
}

export function recordTables({ items, decisions, board }: GateResult): Table[] {
  const named = { Item: (item: ItemResult) => item.id, Claim: (item: ItemResult) => item.claim };
  const state = (item: ItemResult) => ITEM_STATES[stateOf(item)];
  return [
    ...table("Constants", items.filter(({ kind }) => kind === "constant"), {
      ...named,
      Result: state,
      Evidence: (item) => item.evidence.join(", "),
    }),
    ...table("Raised verdicts", items.filter(({ raisedFrom }) => raisedFrom), {
      ...named,
      Was: (item) => item.raisedFrom,
      Now: (item) => item.verdict,
    }),
    ...table("Decisions to ratify", decisions, {
      Decision: (decision) => decision.id,
      Question: (decision) => decision.question,
      Resolution: (decision) => decision.resolution,
      Affects: (decision) => decision.affects.join(", "),
      Rule: (decision) => decision.ruleApplied,
      Confidence: (decision) => decision.confidence,
    }),
    ...table(
      "Ticked in the source, but not verified",
      items.filter((item) => item.docSaysDone && stateOf(item) !== "passed"),
      { ...named, Result: state, Source: (item) => item.src },
    ),
    ...table("Board", board?.roles ?? [], {
      Role: (role) => role.role,
      Claimed: (role) => role.claimed,
      Holding: (role) => role.holding,
      Messages: (role) => role.messages,
    }),
    ...table("Bulletins", board?.bulletins ?? [], {
      Bulletin: (bulletin) => bulletin.id,
      Fact: (bulletin) => bulletin.fact,
      From: (bulletin) => bulletin.publishedBy,
      Items: (bulletin) => bulletin.scope.join(", "),
    }),
    ...table("Forced releases", board?.forcedReleases ?? [], {
      Item: (release) => release.item,
      Role: (release) => release.role,
      Reason: (release) => release.reason,
    }),
  ];
}

export function processTable({ metrics }: GateResult): Table[] {
  return table("Process summary", metrics, {
    Phase: (metric) => metric.phase,
    Counters: (metric) => listPairs(metric.counters),
    Decision: (metric) => metric.decision,
  });
}

export function isNumeric({ rows }: Pick<Table, "rows">, column: number): boolean {
  return typeof rows[0]?.[column] === "number";
}
