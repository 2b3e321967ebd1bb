// This folder reads the scope, the verdicts and the board of a job or a plain ledger, and finds each item's state.
import type { Mode, Verdict } from "./rows.ts";
import type { Row } from "../system/records.ts";
import { Fields } from "./fields.ts";
import { type LedgerRow, type VerdictRow, verdictRow } from "./rows.ts";

/** From the worst to the best. */
export const VERDICTS: readonly Verdict[] = ["FAIL", "BLOCKED", "PARTIAL", "PASS"];

/** An item's last verdict, which is the one that counts. */
export interface LatestVerdict extends VerdictRow {
  /** Undefined where `word` is no verdict word. */
  verdict: Verdict | undefined;
  /** It is a PASS on the worker's word. Its command, if any, only has to pass, and so is not its proof. */
  attestation: { note: string; command: string | undefined } | undefined;
  /** What stood before it, oldest first. */
  earlier: VerdictRow[];
  /** Its place among all verdict rows. */
  order: number;
  /** Its row as written, for `--group-by`. */
  raw: Row;
}

export interface Item extends LedgerRow {
  id: string;
  /** The job's contract lets it be attested. */
  manual: boolean;
  latest: LatestVerdict | undefined;
}

export interface Fold {
  items: Item[];
  /** Verdict rows for an id that the ledger lacks, or for none. */
  strays: { id: string | undefined; location: string }[];
}

interface ItemRecords {
  id: string;
  row: LedgerRow;
  history: Row[];
  order: number;
}

/** `row` with the fields that `added` fills. Lenses add up, so that a later one cannot hide one that failed. */
function extended(row: Row, added: Row): Row {
  const filled = Object.entries(added.value).filter(([, value]) => value !== null && value !== "");
  const lenses = { ...new Fields(row).named("lenses"), ...new Fields(added).named("lenses") };
  return { value: { ...row.value, ...Object.fromEntries(filled), lenses }, location: added.location };
}

function withLedgerFix(row: Row, { value, location }: Row): Row {
  const { fix, fix_verdict, no_change_reason } = value;
  return fix || fix_verdict || no_change_reason
    ? extended({ value: { fix, fix_verdict, no_change_reason }, location }, row)
    : row;
}

function latestOf({ row: item, history, order }: ItemRecords, manual: boolean): LatestVerdict | undefined {
  const last = history.at(-1);
  if (!last) return undefined;
  const row = verdictRow(withLedgerFix(last, item.raw));
  const attestation = manual && row.word === "PASS" && row.note && new Fields(last).flag("attested")
    ? { note: row.note, command: row.proofCommand }
    : undefined;
  if (attestation) row.proofCommand = undefined;
  return Object.assign(row, {
    attestation,
    verdict: VERDICTS.find((word) => word === row.word),
    earlier: history.length > 1 ? history.slice(0, -1).map(verdictRow) : [],
    order,
    raw: last,
  });
}

// Field by field, since a spread takes several times as long on a large ledger.
function itemOf(entry: ItemRecords, manual: boolean): Item {
  const { claim, location, src, kind, judgement, docSaysDone, raw } = entry.row;
  return {
    id: entry.id,
    claim,
    location,
    src,
    kind,
    judgement,
    docSaysDone,
    raw,
    manual,
    latest: latestOf(entry, manual),
  };
}

/**
 * Joins verdicts to the ledger. A row with a verdict replaces the latest one and inherits nothing from it, and a row
 * without adds to it. No row can change the claim.
 */
export function fold(ledger: readonly LedgerRow[], verdicts: readonly Row[], manual: readonly string[] = []): Fold {
  const byId = new Map<string, ItemRecords>();
  for (const row of ledger) {
    if (row.id === undefined || byId.has(row.id)) continue;
    byId.set(row.id, {
      id: row.id,
      row,
      history: new Fields(row.raw).text("verdict") ? [row.raw] : [],
      order: -1,
    });
  }
  const strays: Fold["strays"] = [];
  for (let order = 0; order < verdicts.length; order++) {
    const row = verdicts[order]!;
    const fields = new Fields(row);
    const id = fields.text("id");
    const entry = id === undefined ? undefined : byId.get(id);
    if (!entry) strays.push({ id, location: row.location });
    else if (fields.text("verdict")) {
      entry.history.push(row);
      entry.order = order;
    } else if (entry.history.length > 0) {
      // The old state stays in the history, or a FAIL could be given another proof after the fact.
      const latest = entry.history.at(-1)!;
      const { value, location } = extended(latest, row);
      entry.history.push({ value: { ...value, verdict: latest.value.verdict }, location });
    }
  }
  const declared = new Set(manual);
  const items = Array.from(byId.values(), (entry) => itemOf(entry, declared.has(entry.id)));
  return { items, strays };
}

/** Whether an item's verdict leaves no work on it in this mode. */
export function isSettledIn(mode: Mode, { latest }: Item): boolean {
  const verdict = latest?.verdict;
  return mode === "known" ? verdict !== undefined : verdict === "PASS" || verdict === "BLOCKED";
}

/** The worst verdict that an item had before a better one. */
export function raisedFrom({ verdict, earlier }: LatestVerdict): Verdict | undefined {
  if (earlier.length === 0) return undefined;
  const worse = VERDICTS.slice(0, verdict ? VERDICTS.indexOf(verdict) : 0);
  return worse.find((word) => earlier.some((row) => row.word === word));
}

/** Items in the order of their verdicts, so that of two that clash, the later one gets the finding. */
export function inRecordedOrder<T extends { latest: LatestVerdict }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => a.latest.order - b.latest.order);
}
