import { join } from "node:path";
import { deliverablesOf } from "../ledger/rows.ts";
import { type CheckFiles, findCheckFiles } from "../proof/check_files.ts";
import type { CheckRun } from "../proof/check_run.ts";
import { runInPlace } from "../proof/in_place.ts";
import { type ScratchOptions, TreeRunner } from "../proof/tree_runner.ts";
import type { Probe } from "../proof/probe.ts";
import type { Trees } from "../tree/trees.ts";
import { jobCommands } from "./contract.ts";
import { documentsOf, type Job } from "./job.ts";

/** What running a command needs to know of a job, which `init` has before the folder exists. */
export type JobPaths = Pick<Job, "root" | "folder" | "state" | "contract">;
export type Execution = Pick<ScratchOptions, "jobs" | "progress" | "keeping">;

/** Holds the job's scratch tree, set up as its contract says. */
export function withJobRunner<T>(
  job: JobPaths,
  trees: Trees,
  head: string,
  execution: Execution,
  work: (runner: TreeRunner) => Promise<T>,
): Promise<T> {
  const { setup, carry, results, timeout } = job.contract;
  const { jobs, progress, keeping } = execution;
  return TreeRunner.use(trees, {
    state: job.state,
    owner: job.folder,
    head,
    setup,
    carry,
    results,
    timeoutSeconds: timeout,
    jobs,
    progress,
    keeping,
  }, work);
}

/** Runs checks in the user's own tree. */
export function runAtRoot(
  job: JobPaths,
  probes: readonly Probe[],
  { jobs, progress }: Execution,
): Promise<CheckRun[]> {
  return runInPlace(probes, job.root, join(job.state, "logs"), {
    timeoutSeconds: job.contract.timeout,
    results: job.contract.results,
    jobs,
    progress,
  });
}

/** The job's check files, given its recorded proofs and, during a step, one more. */
export function checkFilesOf(
  job: Job,
  trees: Trees,
  versions: string[],
  step?: { id: string; command: string; deliverables: string[] },
): Promise<CheckFiles> {
  const passes = job.ledger.items.flatMap(({ id, latest }) =>
    latest?.verdict === "PASS" && id !== step?.id ? [latest] : []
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
