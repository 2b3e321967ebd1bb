import type { Exception, Finding } from "./finding.ts";
import type { BoardSummary } from "./ledger/board.ts";
import type { DecisionResult, MetricResult, Mode, Verdict } from "./ledger/rows.ts";
import type { ObservedRun } from "./proof/check_run.ts";

/** A second check of an item, as the gate ran it. */
export interface ChallengeResult {
  id: string;
  command: string;
  files: string[];
  /** The program that `lc review` started to write it. Without one, it is self-reported. */
  reviewer?: string;
  passed: boolean;
  /** It passes on head, fails on base, and runs the item's code where the item's own proof does. */
  confirms: boolean;
  /** What fails now; for one that passes, what failed on the worker's earlier code, or else on base. */
  assertion?: string;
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
  /**
   * For a proof that went from red to green: it ran changed code, it ran none, or it could not be watched.
   * An item that was declared manual and finished on the worker's word is `attested`.
   */
  grade?: "tested" | "inspected" | "unwatched" | "attested";
  /** The changed lines that its proof ran, as `path:from-to`. */
  ran?: string[];
  /** The tests of its proof that failed on base. */
  tests?: string[];
  /** No source changed between another item's green and its own, and its proof runs no line that theirs does not. */
  metByEarlierWork?: boolean;
  /** A challenge confirms it, and none fails. */
  confirmed?: boolean;
  challenges?: ChallengeResult[];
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

/** A box that a branch ticks. */
export interface Tick {
  id: string;
  claim: string;
  /** `path:line`. */
  src: string;
  /**
   * `shown`: a test that fails on base has its id or runs what it names. `present`: what it names is there. `missing`: a
   * finding says otherwise. `unchecked`: it names nothing to look for.
   */
  state: "shown" | "present" | "missing" | "unchecked";
}

/** Lines of an old test that a branch rewrote or took out. */
export interface ChangedAssertion {
  /** `path:line` on head; a bare path where the file is gone. */
  location: string;
  before: string;
  /** Empty where nothing took their place. */
  after: string;
}

export interface DiffLine {
  change: "added" | "removed" | "same";
  /** Its number on head. */
  line?: number;
  text: string;
  /** For changed code that was watched: whether any check ran it, and the items whose proofs did. */
  ran?: boolean;
  by?: string[];
}

export interface DiffFile {
  path: string;
  hunks: DiffLine[][];
}

/** A result, with the diff that reports for people show and that JSON leaves out. */
export interface Conclusion {
  result: GateResult;
  diff?: () => DiffFile[];
  /** The way from the repository's root to the folder that the result's paths start in, such as `api/`. */
  prefix?: string;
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
  /** The changed lines of code, and those of them that a proof, the oracle or the suite ran. Absent unless all were watched. */
  lines?: { changed: number; run: number; notRun: string[] };
  /** Only on a branch, as `ticks` is. `base` is the name of what it was compared with, and `commit` their merge base. */
  branch?: { base: string; commit: string; changedAssertions: ChangedAssertion[] };
  ticks?: Tick[];
  /** The oracle and the suite, as they ran on head. */
  checks: { name: "oracle" | "suite"; runs: ObservedRun[] }[];
  decisions: DecisionResult[];
  board?: BoardSummary;
  metrics: MetricResult[];
  /** The agent's own notes, as paths from the working directory. */
  notes: string[];
}
