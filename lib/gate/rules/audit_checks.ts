import { type CheckRun, detailOf, howItFailed } from "../../proof/check_run.ts";
import { shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";

export interface AuditCheckRun {
  /** The item of the audit, which is none of this job's. */
  id: string;
  claim: string;
  run: CheckRun;
  /** It passes as it is now, and `run` is of the check as it was at the freeze. */
  asFrozen?: boolean;
  /** It failed before this job too. */
  failedBefore?: boolean;
}

export const checkNotLoaded: GateRule<{ id: string; location?: string; run: CheckRun }[]> = {
  code: "check-not-loaded",
  severity: "warning",
  summary: "In mode known, the check behind a FAIL or PARTIAL loads",
  why: "A check with a mistyped import, or whose file is gone, fails against correct code too",
  check: (unloaded) =>
    unloaded.map(({ id, location, run }) => ({
      id,
      message: `The check \`${shorten(run.command)}\` does not load, so its failure says nothing about the code`,
      detail: detailOf(run),
      hint: "Mend the check, and record the verdict again",
      location,
    })),
};

export const auditRegressed: GateRule<AuditCheckRun[]> = {
  code: "audit-regressed",
  severity: "error",
  summary: "In a job made with --from-job, the checks that passed in the audit still pass",
  why: "A repair that breaks what the audit found to be right has moved the fault",
  waivedBy: ["code"],
  check: (checks) =>
    checks.filter(({ run, failedBefore }) => !run.passed && !failedBefore).map(({ id, claim, run, asFrozen }) => ({
      id,
      message: `The audit passed "${shorten(claim)}", and its check \`${shorten(run.command)}\`` +
        `${asFrozen ? ", as it was at the freeze," : ""} now ${howItFailed(run)}`,
      detail: detailOf(run),
      hint: "Mend what broke",
    })),
};
