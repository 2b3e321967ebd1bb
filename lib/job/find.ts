import { basename, join, resolve } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import { exists, listFolder, realPath } from "../system/files.ts";
import { findRoot, LOOPS } from "../system/places.ts";
import { sameFolderFrom } from "../tree/work_trees.ts";
import type { Job, JobOptions } from "./job.ts";
import { CONTRACT, loadJob, rootOf } from "./load.ts";
import { allowMerges } from "./merging.ts";
import { currentReceipt } from "./receipt.ts";

export function isJobFolder(folder: string): boolean {
  return exists(join(folder, CONTRACT));
}

/** The job folders of a project, by name. */
export function listJobs(root: string): string[] {
  const loops = join(root, LOOPS);
  return listFolder(loops).filter(({ name }) => !name.startsWith(".")).map(({ name }) => join(loops, name))
    .filter(isJobFolder);
}

/** The jobs whose gate has not passed since their last step. */
export function jobsUnderWay(root: string): string[] {
  return listJobs(root).filter((folder) => !currentReceipt(folder));
}

const namesOf = (folders: string[]): string => folders.map((folder) => basename(folder)).join(", ");

/** The folder of the job that a call is about. */
export function findJob({ job = Deno.env.get("LOOP_JOB"), cwd = Deno.cwd() }: JobOptions): string {
  const root = findRoot(realPath(cwd));
  const jobs = listJobs(root);
  const start = "Freeze one with `lc init <name> --from <spec.md> --mode done --suite <command>`";
  if (job) {
    const named = jobs.find((folder) => basename(folder) === job);
    if (named) return named;
    if (isJobFolder(resolve(cwd, job))) return realPath(resolve(cwd, job));
    throw new InputError(
      `There is no job "${job}"`,
      jobs.length > 0 ? `The jobs here are: ${namesOf(jobs)}` : start,
    );
  }
  if (jobs.length === 0) throw new InputError(`There is no job in "${join(root, LOOPS)}"`, start);
  const underWay = jobs.length === 1 ? jobs : jobsUnderWay(root);
  if (underWay.length === 1) return underWay[0]!;
  throw new InputError(
    underWay.length > 0
      ? `Several jobs are unfinished: ${namesOf(underWay)}`
      : `Several jobs are finished: ${namesOf(jobs)}`,
    "Name one with --job <name>, or set LOOP_JOB",
  );
}

export function openJob(options: JobOptions, folder = findJob(options)): Job {
  return loadJob(folder, sameFolderFrom(options.cwd ?? Deno.cwd(), rootOf(folder)));
}

export const BROKEN_SEAL_HINT = "Undo the edit; a job changes only through lc amend";

/** Opens a job to record a step in it. Edited terms are not acted on. */
export function openForStep(options: JobOptions): Job {
  const job = openJob(options);
  if (job.sealProblem) {
    throw new Refusal(`The seal of "${job.name}" is broken: ${job.sealProblem}`, BROKEN_SEAL_HINT);
  }
  // An earlier release may have frozen it.
  allowMerges(job.folder);
  return job;
}
