import type { Finding } from "../finding.ts";

export type Mode = "done" | "known";
export type Verdict = "PASS" | "FAIL" | "PARTIAL" | "BLOCKED";

/** Something that the agent granted itself, or that the gate had to take on trust. */
export interface Exception {
  kind:
    | "blocked"
    | "already"
    | "preserves"
    | "check-only"
    | "waiver"
    | "script-as-fix"
    | "amendment"
    | "in-place"
    | "old-failure"
    | "nothing-to-empty"
    | "on-trust";
  id?: string;
  message: string;
}

/** One run of a command that `lc` saw. */
export interface ObservedRun {
  /** `red` and `green` were recorded during the work; `today` and `frozen` are the gate's questions 1 and 2. */
  role: "red" | "green" | "today" | "frozen";
  command: string;
  exit: number;
  passed: boolean;
  ms: number;
  /** ISO 8601. */
  time?: string;
  /** The last lines of its output. */
  tail?: string;
}

/** An item of the scope, with the verdict that stands and what the gate made of it. */
export interface ItemResult {
  id: string;
  claim: string;
  /** `path:line` in the source document. */
  src?: string;
  /** The value of the field that coverage is grouped by; by default, the section. */
  group: string;
  kind?: string;
  /** `OPEN` where there is none. */
  verdict: Verdict | "OPEN";
  /** It needs no more work: its verdict finishes it in this mode, and no finding names it. */
  finished: boolean;
  /** How its proof is known to mean something. */
  basis?: "red-green" | "already" | "preserves" | "check-only" | "replayed" | "trusted";
  proof?: string;
  evidence: string[];
  fix: string[];
  /** What is missing, why it is blocked, or why nothing changed. */
  reason?: string;
  note?: string;
  role?: string;
  lenses?: Record<string, string>;
  agreement?: { agreed: number; of: number };
  /** Its box is ticked in the source document. */
  docSaysDone: boolean;
  /** The worse verdict that it had before. */
  raisedFrom?: Verdict;
  runs: ObservedRun[];
}

export interface DecisionResult {
  id: string;
  question: string;
  resolution: string;
  affects: string[];
  ruleApplied?: string;
  confidence?: string;
}

export interface BoardSummary {
  roles: { role: string; claimed: number; holding: number; messages: number }[];
  /** The bulletins that nothing has superseded. */
  bulletins: { id: string; fact: string; publishedBy: string; scope: string[] }[];
  forcedReleases: { item: string; role: string; reason: string }[];
}

export interface MetricResult {
  phase: string;
  counters: Record<string, number>;
  decision?: string;
}

/** All that one run of the gate found. The exit code, the terminal text and every report come from it. */
export interface GateResult {
  /** The version of this shape. */
  format: 1;
  passed: boolean;
  findings: Finding[];
  warnings: Finding[];
  exceptions: Exception[];
  /** Such as `DELIVERED`, `NOT DELIVERED` or `SHIP`. */
  verdict: string;
  headline: string;
  exitLine: string;
  mode: Mode;
  job?: string;
  seal?: string;
  /** ISO 8601. */
  time: string;
  /** The field that `group` of each item comes from. */
  groupBy: string;
  items: ItemResult[];
  /** The oracle and the suite, as they ran today. */
  checks: { name: "oracle" | "suite"; runs: ObservedRun[] }[];
  decisions: DecisionResult[];
  board?: BoardSummary;
  metrics: MetricResult[];
  /** The agent's own notes, as paths from the working directory. */
  notes: string[];
}
