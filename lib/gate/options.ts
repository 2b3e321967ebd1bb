import type { Mode } from "../ledger/rows.ts";
import type { Keeping } from "../proof/kept_runs.ts";

/** How to present a result. None of it can turn a failure into a pass. */
export interface Presentation {
  /** The ledger field that coverage is grouped by. */
  groupBy?: string;
  /** The one-line answer that the job produced. */
  headline?: string;
  /** Other words for the good, the middling and the bad verdict. */
  vocabulary?: [string, string, string];
}

/** What any run of the gate takes. */
export interface CommonOptions extends Presentation {
  /** Fail on any exception. */
  strict?: boolean;
  /** Warnings that count as errors: their codes, or `warnings` for all that are about the work. */
  deny?: string[];
  /** Also run mutation testing on the changed lines. */
  deep?: boolean;
  /** How many mutants `deep` tries for each item. */
  deepBudget?: number;
  /** How many proofs run side by side. */
  jobs?: number;
  /** Run everything again, and use no run that an earlier gate kept. */
  fresh?: boolean;
  /** Report files. The extension picks the format. */
  out?: string[];
  progress?: (text: string) => void;
}

const DEFAULT_MUTANTS_PER_ITEM = 12;

export function mutantsPerItem({ deep, deepBudget }: CommonOptions): number | undefined {
  return deepBudget ?? (deep ? DEFAULT_MUTANTS_PER_ITEM : undefined);
}

/** Someone who pins the seal does not trust the machine's state either. */
export function keepingFor({ fresh, seal }: CommonOptions & { seal?: string }): Keeping {
  return fresh || seal !== undefined ? "replace" : "reuse";
}

/** The flags of `fold_ledger.py`. On a job with a contract they can only tighten. */
export interface LedgerFlags {
  ledger?: string;
  verdicts?: string;
  decisions?: string;
  scope?: string;
  mode?: Mode;
  oracleCmd?: string;
  oracleShell?: boolean;
  expectScopeCount?: number;
  expectScopeSha?: string;
  scopeCountCmd?: string;
  allowBlocked?: number;
  requireAgreement?: number;
  repoRoot?: string;
  skipCitationCheck?: boolean;
  claims?: string;
  bulletin?: string;
  messages?: string;
  maxMessagesPerAgent?: number;
  noBoard?: boolean;
  requireBoard?: boolean;
  /** Run the commands that are found inside the files. */
  replay?: boolean;
}
