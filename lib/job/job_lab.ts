import { join } from "node:path";
import { citedPath } from "../ledger/citation.ts";
import type { VerdictRow } from "../ledger/rows.ts";
import { type CheckFiles, findCheckFiles } from "../proof/check_files.ts";
import type { CheckRun } from "../proof/check_run.ts";
import { runInPlace } from "../proof/in_place.ts";
import { Lab } from "../proof/lab.ts";
import type { Probe, ProbeOptions } from "../proof/probe.ts";
import type { Trees } from "../tree/trees.ts";
import { jobCommands } from "./contract.ts";
import { documentsOf, type Job } from "./job.ts";

/** What running a command needs to know of a job, which `init` has before the folder exists. */
export type Site = Pick<Job, "root" | "folder" | "state" | "contract">;
export type Pace = Omit<ProbeOptions, "timeoutSeconds">;

/** Holds the job's scratch tree, set up as its contract says. */
export function withJobLab<T>(
  job: Site,
  trees: Trees,
  today: string,
  pace: Pace,
  work: (lab: Lab) => Promise<T>,
): Promise<T> {
  const { setup, carry, timeout } = job.contract;
  const { jobs, progress } = pace;
  return Lab.use(trees, {
    state: job.state,
    owner: job.folder,
    today,
    setup,
    carry,
    timeoutSeconds: timeout,
    jobs,
    progress,
  }, work);
}

/** Runs checks in the user's own tree. */
export function runAtRoot(
  job: Site,
  probes: readonly Probe[],
  { jobs, progress }: Pace,
): Promise<CheckRun[]> {
  return runInPlace(probes, job.root, join(job.state, "logs"), {
    timeoutSeconds: job.contract.timeout,
    jobs,
    progress,
  });
}

/** The paths that a verdict names as what was delivered. On a row written by hand, that is its fix. */
export function deliverablesOf({ deliverables, fix }: VerdictRow): string[] {
  return deliverables ?? fix.map(citedPath);
}

/** The job's check files, given its standing proofs and, during a step, one more. */
export function checkFilesOf(
  job: Job,
  trees: Trees,
  versions: string[],
  step?: { id: string; command: string; deliverables: string[] },
): Promise<CheckFiles> {
  const passes = job.ledger.items.flatMap(({ id, standing }) =>
    standing?.verdict === "PASS" && id !== step?.id ? [standing] : []
  );
  return findCheckFiles(trees, versions, {
    globs: job.contract.checks,
    documents: documentsOf(job),
    jobCommands: jobCommands(job.contract),
    proofs: [...passes.map(({ proofCommand }) => proofCommand), step?.command].filter((command) =>
      command !== undefined
    ),
    deliverables: [...passes.flatMap(deliverablesOf), ...step?.deliverables ?? []],
  });
}
