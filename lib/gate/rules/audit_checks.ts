import { type CheckRun, detailOf, howItFailed } from "../../proof/check_run.ts";
import { shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";

export interface AuditCheckRun {
  /** The item of the audit, which is none of this job's. */
  id: string;
  claim: string;
  run: CheckRun;
  /** It passes as it is now, and `run` is of the check as it was before the work. */
  usesOldChecks?: boolean;
  /** It failed before this job too. */
  failedBefore?: boolean;
}

export const checkNotLoaded: GateRule<{ id: string; location?: string; run: CheckRun }[]> = {
  code: "check-not-loaded",
  severity: "warning",
  summary: "In an audit, the check behind a FAIL or PARTIAL gets as far as the code",
  why: "A check with a mistyped import, or whose file is gone, would fail against correct code too. This is not " +
    "reported where the code is the cause: the error lies in a source file, the code lacks a function that the " +
    "check calls, or the claim names the module that is missing",
  check: (unloaded) =>
    unloaded.map(({ id, location, run }) => ({
      id,
      message: `The check \`${shorten(run.command)}\` does not load, so its failure says nothing about the code`,
      detail: detailOf(run),
      hint: "Fix the check, and record the verdict again",
      location,
    })),
};

export const auditRegressed: GateRule<AuditCheckRun[]> = {
  code: "audit-regressed",
  severity: "error",
  summary: "In a job made with --from-job, the checks that passed in the audit still pass",
  why: "A fix that breaks what the audit found to be right has only moved the problem. Where the work edited a " +
    "check file, the checks also have to pass with that file put back. One that already failed before the work " +
    "counts as an exception, though a job that runs in place cannot tell that",
  waivedBy: ["code"],
  check: (checks) =>
    checks.filter(({ run, failedBefore }) => !run.passed && !failedBefore).map(({ id, claim, run, usesOldChecks }) => ({
      id,
      message: `The audit passed "${shorten(claim)}", and its check \`${shorten(run.command)}\`` +
        `${usesOldChecks ? ", as it was before the work," : ""} now ${howItFailed(run)}`,
      detail: detailOf(run),
      hint: "Fix what broke",
    })),
};
