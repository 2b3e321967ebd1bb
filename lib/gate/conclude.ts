import { summariseBoard } from "../ledger/board.ts";
import { isSettledIn, type Item, raisedFrom } from "../ledger/fold.ts";
import type { Ledger } from "../ledger/load.ts";
import { now } from "../system/clock.ts";
import type { Row } from "../system/records.ts";
import { count, listSome } from "../words.ts";
import { exitLine } from "./exit_line.ts";
import type { GateResult, ItemResult, Mode } from "./result.ts";
import type { Tally } from "./tally.ts";

/** How to present a result. None of it can turn a failure into a pass. */
export interface Presentation {
  /** Fail on any exception. */
  strict?: boolean;
  /** The ledger field that coverage is grouped by. */
  groupBy?: string;
  /** The one-line answer that the job produced. */
  headline?: string;
  /** Other words for the good, the middling and the bad verdict. */
  vocabulary?: [string, string, string];
}

export interface Subject {
  mode: Mode;
  ledger: Ledger;
  job?: string;
  seal?: string;
}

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

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

/** A field of the item's ledger row, or else of its verdict, such as `role`. */
function fieldOf({ raw, standing }: Item, name: string): string | undefined {
  const read = (row?: Row): string => row && Object.hasOwn(row.value, name) ? textOf(row.value[name]) : "";
  return read(raw) || read(standing?.raw) || undefined;
}

function itemResults({ mode, ledger }: Subject, tally: Tally, groupBy: string): ItemResult[] {
  const faulted = tally.faulted();
  const claims = new Map(ledger.scope?.map(({ id, claim }) => [id, claim]));
  const listed = ledger.items.map((item): ItemResult => {
    const { id, standing } = item;
    claims.set(id, claims.get(id) ?? item.claim);
    return {
      id,
      claim: claims.get(id) ?? "",
      src: item.src,
      group: fieldOf(item, groupBy) ?? fieldOf(item, "section") ?? "",
      kind: item.kind,
      verdict: standing?.verdict ?? "OPEN",
      finished: isSettledIn(mode, item) && !faulted.has(id),
      basis: tally.basis.get(id),
      proof: standing?.proofCommand,
      evidence: standing?.evidence ?? [],
      fix: standing?.fix ?? [],
      reason: standing?.verdict === "BLOCKED" ? standing.blockedReason : standing?.excuseReason ?? standing?.missing,
      note: standing?.note,
      role: standing?.role,
      lenses: standing && Object.keys(standing.lenses).length > 0 ? standing.lenses : undefined,
      agreement: standing?.k === undefined ? undefined : { agreed: standing.agreement ?? 0, of: standing.k },
      docSaysDone: item.docSaysDone,
      raisedFrom: standing && raisedFrom(standing),
      runs: tally.itemRuns.get(id) ?? [],
    };
  });
  for (const { id } of listed) claims.delete(id);
  // An item that was cut from the ledger still counts in "8 of 10".
  const cut = [...claims].flatMap(([id, claim = ""]): ItemResult[] =>
    id === undefined ? [] : [{
      id,
      claim,
      group: "",
      verdict: "OPEN",
      finished: false,
      evidence: [],
      fix: [],
      docSaysDone: false,
      runs: [],
    }]
  );
  return listed.concat(cut);
}

/** Turns all that was found into the one result. */
export function conclude(subject: Subject, tally: Tally, presentation: Presentation): GateResult {
  const { mode, ledger, job, seal } = subject;
  const { findings, warnings, exceptions } = tally;
  if (presentation.strict && exceptions.length > 0) {
    tally.fail("strict-exception", {
      message:
        `--strict allows no exception, and there ${exceptions.length === 1 ? "is" : "are"} ${exceptions.length}: ` +
        listSome([...new Set(exceptions.map(({ kind, id }) => id ? `${id} (${kind})` : kind))]),
      hint: "Remove the cause of each, or have a person review them and run the gate without --strict",
    });
  }
  const groupBy = presentation.groupBy ??
    (ledger.items.some((item) => fieldOf(item, "epic")) ? "epic" : "section");
  const items = itemResults(subject, tally, groupBy);
  const passed = findings.length === 0;
  const finished = items.filter(({ finished, verdict }) => finished && verdict !== "BLOCKED").length;
  const progress = `${finished} of ${count(items.length, "item")} ${mode === "done" ? "finished" : "checked"}`;
  return {
    format: 1,
    passed,
    findings,
    warnings,
    exceptions,
    verdict: verdictOf(mode, passed, items, presentation.vocabulary),
    headline: presentation.headline?.trim() || (job ? `${job}: ${progress}` : progress),
    exitLine: exitLine({ passed, findings, exceptions, items, seal, mode }, tally.remarks),
    mode,
    job,
    seal,
    time: now().toISOString(),
    groupBy,
    items,
    checks: Array.from(tally.checkRuns, ([name, runs]) => ({ name, runs })),
    decisions: ledger.decisions,
    board: ledger.board && summariseBoard(ledger.board),
    metrics: ledger.metrics,
    notes: ledger.notes,
  };
}
