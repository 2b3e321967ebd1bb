import { InputError } from "../../errors.ts";
import { now } from "../../system/clock.ts";
import type { Schedule } from "../definition.ts";
import { countsOf, type Delta, toBuckets } from "../delta.ts";
import { compare } from "../compare.ts";
import { goneFrom, headCommit, renamesSince } from "../commits.ts";
import { addLineHashes } from "../line_hashes.ts";
import type { ScanOptions } from "./options.ts";
import { notPinned } from "../rules.ts";
import { type DraftRun, readFindings, recentRuns, type RunRecord } from "../runs.ts";
import type { Scan } from "../scan.ts";
import { scanCommand, type ScanNotes } from "./scan_command.ts";
import { describeScope, isSameScope } from "../scope.ts";
import { activeSuppressions } from "../suppressions.ts";
import type { Tracked } from "../track.ts";

export interface AuditedRun extends DraftRun {
  delta: Delta;
}

/** Scans, and compares with the last complete run. Writes nothing to the project. */
export async function audit(schedule: Schedule, options: ScanOptions): Promise<AuditedRun> {
  const { root, scope } = schedule;
  const { latest, complete } = recentRuns(schedule.folder);
  const comparable = complete && isSameScope(complete.scope, scope) ? complete : undefined;
  const baseline = comparable && { findings: readFindings(comparable), analyses: comparable.analyses };
  const suppressions = activeSuppressions(schedule);
  const start = { run: (latest?.run ?? 0) + 1, time: now().toISOString(), commit: await headCommit(root) };
  const notes: ScanNotes = { warnings: [], logs: {} };

  const finish = (
    outcome: Pick<RunRecord, "status" | "reason" | "hint">,
    findings: Tracked[],
    analyses?: string[],
  ): AuditedRun => {
    const delta = { ...outcome, ...toBuckets(findings), warnings: notes.warnings };
    const record = { ...start, ...outcome, scope, analyses, counts: countsOf(delta), rows: findings.length };
    return { delta, record, findings, logs: notes.logs };
  };

  let found: Scan;
  try {
    found = await scan(schedule, options, notes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return finish({ status: "failed", reason: error.message, hint: error.hint }, []);
  }
  addLineHashes(found.sightings, root);
  const renames = await renamesSince(root, baseline?.findings.length ? comparable?.commit : undefined);
  const { findings, gap, warnings } = compare(baseline, found, {
    ...start,
    root,
    suppressions,
    renames,
    isGone: goneFrom(root),
  });
  notes.warnings.push(...warnings);
  if (baseline) return finish({ status: "complete", reason: gap }, findings, found.analyses);
  const reason = complete
    ? `The command or scope changed, so this is a new baseline. It was: ${describeScope(complete.scope)}`
    : "There is no earlier run to compare with";
  return finish({ status: "baseline", reason }, findings, found.analyses);
}

async function scan(schedule: Schedule, options: ScanOptions, notes: ScanNotes): Promise<Scan> {
  const { scope } = schedule;
  if (scope.kind !== "command") return (await import("./scan_project.ts")).scanProject(schedule, options);
  if (options.pinned?.has(scope.run) === false) {
    const { message, hint } = notPinned(schedule, scope.run);
    throw new InputError(message, hint);
  }
  options.progress?.(`Running ${scope.run}`);
  return scanCommand(schedule, scope, notes);
}

/** Every command that an audit would run now. */
export async function commandsToPin(schedule: Schedule): Promise<string[]> {
  const { scope } = schedule;
  return scope.kind === "command" ? [scope.run] : (await import("./scan_project.ts")).commandsOfJobs(schedule);
}
