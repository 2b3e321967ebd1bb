import { dirname, join } from "node:path";
import type { DecisionResult, MetricResult } from "./rows.ts";
import { exists } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { readRecords, type Row } from "../system/records.ts";
import { type Board, bulletinRow, claimRow, messageRow } from "./board.ts";
import { type Fold, fold } from "./fold.ts";
import { decisionRow, type LedgerRow, ledgerRow, metricRow, type ScopeRow } from "./rows.ts";

/** The records of one job or plain ledger, read and folded. */
export interface Ledger extends Fold {
  /** Undefined where none was given. */
  scope: ScopeRow[] | undefined;
  rows: LedgerRow[];
  decisions: DecisionResult[];
  board: Board | undefined;
  metrics: MetricResult[];
  /** The agent's own notes that lie beside the ledger. */
  notes: string[];
  /** The `path:line` of each last line that a killed writer left unfinished. */
  torn: string[];
}

/** Where the records are. The board and the metrics are looked for beside the ledger. */
export interface LedgerPaths {
  ledger: string;
  verdicts: string;
  decisions: string;
  claims?: string;
  bulletin?: string;
  messages?: string;
  noBoard?: boolean;
}

const NOTES = ["PROGRESS.md", "findings", "retro.md", "brief.md"];

/** Reads record files, and notes their unfinished last lines. */
export class RecordReader {
  readonly torn: string[] = [];

  rows(path: string): Row[] {
    const records = readRecords(path);
    if (records.torn) this.torn.push(records.torn.location);
    return records.rows;
  }
}

function loadBoard(paths: LedgerPaths, reader: RecordReader): Board | undefined {
  const beside = (name: "claims" | "bulletin" | "messages"): string =>
    paths[name] ?? join(dirname(paths.ledger), `${name}.jsonl`);
  const [claims, bulletin, messages] = [beside("claims"), beside("bulletin"), beside("messages")];
  if (paths.noBoard || ![claims, bulletin, messages].some(exists)) return undefined;
  return {
    claims: exists(claims) ? reader.rows(claims).map(claimRow) : undefined,
    claimsPath: displayPath(claims),
    bulletins: reader.rows(bulletin).map(bulletinRow),
    messages: reader.rows(messages).map(messageRow),
  };
}

/** Reads the rest of the records, given the rows of the scope and of the ledger itself. */
export function loadLedger(
  paths: LedgerPaths,
  given: { scope: ScopeRow[] | undefined; ledger: Row[]; manual?: readonly string[] },
  reader: RecordReader,
): Ledger {
  const folder = dirname(paths.ledger);
  const rows = given.ledger.map(ledgerRow);
  return {
    scope: given.scope,
    rows,
    ...fold(rows, reader.rows(paths.verdicts), given.manual),
    decisions: reader.rows(paths.decisions).map(decisionRow),
    board: loadBoard(paths, reader),
    metrics: reader.rows(join(folder, "metrics.jsonl")).map(metricRow),
    notes: NOTES.map((name) => join(folder, name)).filter(exists).map(displayPath),
    torn: reader.torn,
  };
}
