import type { Table } from "../../report/tables.ts";
import type { Schedule } from "../definition.ts";
import { type Delta, openCount, toBuckets } from "../delta.ts";
import { readFindings, readRun, runFolders, type StoredRun } from "../runs.ts";
import { describeScope } from "../scope.ts";
import { outcomeOf, utc } from "./text.ts";

/** All that a schedule's report shows. */
export interface History {
  schedule: Schedule;
  /** Oldest first. */
  runs: StoredRun[];
  /** The newest run that did not fail, with its findings. */
  complete?: { run: StoredRun; delta: Delta };
}

export function loadHistory(schedule: Schedule): History {
  const runs = runFolders(schedule.folder).map(readRun);
  const run = runs.findLast(({ status }) => status !== "failed");
  const delta = run &&
    { status: run.status, reason: run.reason, ...toBuckets(readFindings(run)), warnings: [] };
  return { schedule, runs, complete: run && delta && { run, delta } };
}

export function headlineOf({ runs }: History): string {
  const latest = runs.at(-1);
  return latest ? outcomeOf(latest, latest.counts) : "no runs yet";
}

/** Why the newest run failed or is a baseline, and whose findings the report lists. */
export function remarksOf({ runs, complete }: History): string[] {
  const latest = runs.at(-1);
  const isOlder = complete && complete.run !== latest;
  return [
    latest?.reason,
    latest?.hint && `Next: ${latest.hint}`,
    isOlder && `The findings below are those of run ${complete.run.run}, ${utc(complete.run.time)}`,
  ].filter((remark) => typeof remark === "string");
}

export function historyContext({ schedule: { scope, cron, zone, owner }, runs }: History): string[] {
  const latest = runs.at(-1);
  return [
    `Audits ${describeScope(scope)}`,
    `Due at ${cron} (${zone})`,
    ...owner ? [`Owner ${owner}`] : [],
    ...latest ? [`Last run ${utc(latest.time)}`] : [],
  ];
}

/** The runs, newest first. */
export function runsTable({ runs }: History): Table {
  return {
    title: "Runs",
    columns: ["Run", "Time", "Commit", "Status", "Open", "New", "Regressed", "Fixed"],
    rows: runs.toReversed().map(({ run, time, commit, status, counts }) => [
      run,
      utc(time),
      commit?.slice(0, 12) ?? "",
      status,
      ...[openCount(counts), counts.new, counts.regressed, counts.fixed]
        .map((amount) => status === "failed" ? "" : amount),
    ]),
  };
}
