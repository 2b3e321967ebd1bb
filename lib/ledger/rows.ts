import { shellLine } from "../shell.ts";
import type { Row } from "../system/records.ts";
import { citedPath } from "./citation.ts";
import { Fields } from "./fields.ts";

export type Mode = "done" | "known";
export type Verdict = "PASS" | "FAIL" | "PARTIAL" | "BLOCKED";

/** A row of `scope.jsonl`. */
export interface ScopeRow {
  id: string | undefined;
  claim: string | undefined;
  location: string;
}

/** A row of `ledger.jsonl`. */
export interface LedgerRow extends ScopeRow {
  src: string | undefined;
  kind: string | undefined;
  judgement: boolean;
  docSaysDone: boolean;
  /** The row as written, for `--group-by` and for the fix that it may hold. */
  raw: Row;
}

/** Why a proof that was never seen to fail should count. */
export type Excuse = "already" | "preserves" | "check-only";
const EXCUSES: readonly Excuse[] = ["already", "preserves", "check-only"];

/** A row of `verdicts.jsonl`, with the fields that later rows added. */
export interface VerdictRow {
  /** In upper case, and not yet known to be a verdict word. */
  word: string;
  evidence: string[];
  proofCommand: string | undefined;
  /** Citations; empty where `fix` is missing or "none". */
  fix: string[];
  noChange: boolean;
  fixPassed: boolean;
  excuse: Excuse | undefined;
  /** The reason for the excuse, or for `fix: "none"`. */
  excuseReason: string | undefined;
  /** Its deliverable is a test that was still failing, and may until these items are finished. */
  failsUntil: string[];
  /** Its proof is only these tests of its command, which are named after the item. */
  namedTests: string[];
  /** The citations that `lc` worked out or checked when it recorded the row. */
  derived: string[];
  /** The paths that `--fix` named; undefined on a row that `lc` did not write. */
  deliverables: string[] | undefined;
  missing: string | undefined;
  note: string | undefined;
  blockedReason: string | undefined;
  role: string | undefined;
  judgement: boolean;
  lenses: Record<string, string>;
  k: number | undefined;
  agreement: number | undefined;
  bulletinsSeen: string[];
  location: string;
}

export interface DecisionResult {
  id: string;
  question: string;
  resolution: string;
  affects: string[];
  /** The finding codes that it waives. Undefined on a row from before decisions could name any. */
  waives?: string[];
  ruleApplied?: string;
  confidence?: string;
}

export interface MetricResult {
  phase: string;
  counters: Record<string, number>;
  decision?: string;
}

const isJudgement = (fields: Fields): boolean => ["JUDGEMENT", "JUDGMENT"].includes(fields.word("check") ?? "");

export function scopeRow(row: Row): ScopeRow {
  const fields = new Fields(row);
  return { id: fields.text("id"), claim: fields.text("claim"), location: row.location };
}

export function ledgerRow(row: Row): LedgerRow {
  const fields = new Fields(row);
  return {
    id: fields.text("id"),
    claim: fields.text("claim"),
    location: row.location,
    src: fields.text("src"),
    kind: fields.text("kind"),
    judgement: isJudgement(fields),
    docSaysDone: fields.flag("doc_says_done"),
    raw: row,
  };
}

/** The ids in a row's `needs`. Older scopes may use that field for something else, so no shape is an error. */
export function needsIn({ needs }: Record<string, unknown>): string[] {
  return [needs].flat().filter((entry) => typeof entry === "string" || typeof entry === "number")
    .flatMap((entry) => String(entry).split(",")).map((id) => id.trim()).filter(Boolean);
}

/** What an audit found, on the row of an item that fixes it. */
export interface Handover {
  verdict: string;
  /** The check that failed. */
  check?: string;
  evidence: string[];
  missing?: string;
}

export function handoverIn({ value: { audit }, location }: Row): Handover | undefined {
  if (typeof audit !== "object" || audit === null || !("verdict" in audit && "job" in audit)) return undefined;
  const { word, proofCommand, evidence, missing } = verdictRow({ value: audit, location });
  return { verdict: word, check: proofCommand, evidence, missing };
}

export function verdictRow(row: Row): VerdictRow {
  const fields = new Fields(row);
  const fix = fields.list("fix");
  const noChange = fix.length === 1 && fix[0]!.toLowerCase() === "none";
  const excuse = noChange ? "already" : fields.text("excuse");
  const repeats = fields.has("agreement") ? /^(\d+)\s*\/\s*(\d+)$/.exec(fields.text("agreement") ?? "") : null;
  return {
    word: fields.word("verdict") ?? "",
    evidence: fields.list("evidence"),
    proofCommand: commandOf(row, fields),
    fix: noChange ? [] : fix,
    noChange,
    fixPassed: fields.word("fix_verdict") === "PASS",
    excuse: EXCUSES.find((name) => name === excuse),
    excuseReason: fields.text(noChange ? "no_change_reason" : "excuse_reason"),
    failsUntil: excuse === "check-only" ? fields.list("fails_until") : [],
    namedTests: fields.list("named_tests"),
    derived: fields.list("derived"),
    deliverables: fields.has("deliverables") ? fields.list("deliverables") : undefined,
    missing: fields.text("missing"),
    note: fields.text("note"),
    blockedReason: fields.text("blocked_reason"),
    role: fields.text("role"),
    judgement: isJudgement(fields),
    lenses: fields.named("lenses"),
    k: fields.number("k") ?? (repeats ? Number(repeats[2]) : undefined),
    agreement: repeats ? Number(repeats[1]) : fields.number("agreement"),
    bulletinsSeen: fields.list("bulletins_seen"),
    location: row.location,
  };
}

/** The paths that a verdict names as what was delivered. On a row written by hand, that is its fix. */
export function deliverablesOf({ deliverables, fix }: VerdictRow): string[] {
  return deliverables ?? fix.map(citedPath);
}

/** A proof written as a list is an argument vector. */
function commandOf({ value }: Row, fields: Fields): string | undefined {
  if (!Array.isArray(value.proof_cmd)) return fields.text("proof_cmd");
  return fields.list("proof_cmd").some(Boolean) ? shellLine(value.proof_cmd.map(String)) : undefined;
}

export function decisionRow(row: Row): DecisionResult {
  const fields = new Fields(row);
  return {
    id: fields.text("id") ?? "",
    question: fields.text("question") ?? "",
    resolution: fields.text("resolution") ?? "",
    affects: fields.list("affects"),
    waives: fields.has("waives") ? fields.list("waives") : undefined,
    ruleApplied: fields.text("rule_applied"),
    confidence: fields.text("confidence"),
  };
}

/** Any number in the row, or in its `counters`, is a counter. */
export function metricRow(row: Row): MetricResult {
  const fields = new Fields(row);
  const nested = typeof row.value.counters === "object" ? row.value.counters : {};
  const counters = Object.entries({ ...row.value, ...nested }).filter((entry): entry is [string, number] =>
    typeof entry[1] === "number" && entry[0] !== "phase"
  );
  return {
    phase: fields.text("phase") ?? "",
    counters: Object.fromEntries(counters),
    decision: fields.text("decision"),
  };
}

/** Whether a decision really settles something about `target`. */
export function settles(decision: DecisionResult, target: string): boolean {
  return isSettled(decision) && decision.affects.includes(target);
}

export function isSettled({ question, resolution }: DecisionResult): boolean {
  return question !== "" && resolution !== "";
}
