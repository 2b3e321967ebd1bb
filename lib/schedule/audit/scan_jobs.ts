import { basename } from "node:path";
import { InputError } from "../../errors.ts";
import { type Finding, splitLocation } from "../../finding.ts";
import { recheckCommands, recheckJob } from "../../gate/plans/recheck.ts";
import { listJobs } from "../../job/find.ts";
import type { Job } from "../../job/job.ts";
import { loadJob } from "../../job/load.ts";
import { isSettledIn } from "../../ledger/fold.ts";
import type { Schedule } from "../definition.ts";
import { notPinned } from "../rules.ts";
import type { Scan, Sighting } from "../scan.ts";

const WHOLE_JOB = "its oracle and suite";

/** A job that runs in place can touch what is outside the tree, so it is audited only by name. */
export function jobsOf({ root, scope }: Schedule): Job[] {
  if (scope.kind === "project") {
    return listJobs(root).map((folder) => loadJob(folder)).filter(({ contract }) => !contract.in_place);
  }
  if (scope.kind !== "jobs") return [];
  const folders = new Map(listJobs(root).map((folder) => [basename(folder), folder]));
  return scope.jobs.map((name) => {
    if (folders.has(name)) return loadJob(folders.get(name)!);
    const hint = folders.size > 0 ? `The jobs here are: ${[...folders.keys()].join(", ")}` : undefined;
    throw new InputError(`There is no job "${name}"`, hint);
  });
}

export async function scanJob(job: Job, schedule: Schedule, pinned?: ReadonlySet<string>): Promise<Scan> {
  const unpinned = recheckCommands(job).filter((command) => pinned?.has(command) === false);
  if (unpinned.length > 0) {
    const sightings = [...new Set(unpinned)].map((command) => notPinned(schedule, command))
      .map(({ code, message, hint }) => ({ rule: code, message: `${job.name}: ${message}. ${hint}` }));
    return { sightings };
  }
  const { timeout = job.contract.timeout } = schedule;
  const { findings, stopped } = await recheckJob({ ...job, contract: { ...job.contract, timeout } });
  return {
    sightings: findings.map((finding) => toSighting(job, finding, stopped)),
    covered: new Set(stopped ? [subjectOf(job)] : coveredBy(job, findings)),
  };
}

function subjectOf(job: Job, part?: string): string {
  return part === undefined ? `job ${job.name}` : `job ${job.name}: ${part}`;
}

function toSighting(job: Job, { code, id, message, location }: Finding, stopped: boolean): Sighting {
  const subject = subjectOf(job, id ?? (stopped ? undefined : WHOLE_JOB));
  return {
    subject,
    // An item that goes on failing is one finding, however it fails.
    key: id === undefined ? undefined : subject,
    rule: code,
    message: `${job.name}${id === undefined ? "" : ` ${id}`}: ${message}`,
    ...location && splitLocation(location),
  };
}

/** What was really asked. Blocking an item, or breaking the job, must not pass for a fix. */
function coveredBy(job: Job, findings: Finding[]): string[] {
  const { contract: { mode }, ledger: { items } } = job;
  const proven = items.filter((item) => isSettledIn(mode, item) && item.latest?.verdict !== "BLOCKED");
  // The gate leaves out the oracle and the suite while an item is open, and their failure while one fails.
  const askedWhole = items.every((item) => isSettledIn(mode, item)) &&
    findings.every(({ id }) => id === undefined);
  return [undefined, ...proven.map(({ id }) => id), ...askedWhole ? [WHOLE_JOB] : []].map((part) =>
    subjectOf(job, part)
  );
}
