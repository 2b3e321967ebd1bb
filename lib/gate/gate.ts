// This folder is the gate, which decides whether a job or a branch is finished by running its checks.
// A plan says what a run is about, and lists its stages. In `pipeline.ts` each stage observes, its rules judge what it
// saw, and waivers answer the findings. `conclude.ts` makes the one result, from which every report is rendered.
import { join } from "node:path";
import { recordTrial } from "../challenge/stored_run.ts";
import { InputError } from "../errors.ts";
import { findJob, openJob } from "../job/find.ts";
import { setIndexLine } from "../job/index_file.ts";
import type { JobOptions } from "../job/job.ts";
import { type Receipt, recordsHash, voidReceipt, writeReceipt } from "../job/receipt.ts";
import { relativePath } from "../system/paths.ts";
import { findUp } from "../system/places.ts";
import { type BranchOptions, checkBranch } from "./plans/branch.ts";
import { checkJob, type JobGateOptions } from "./plans/job.ts";
import { markStale, withReports } from "./reports.ts";
import type { GateResult } from "../result.ts";

export interface GateOptions
  extends JobOptions, Pick<JobGateOptions, "seal" | "strict" | "deny" | "deep" | "jobs" | "fresh" | "out"> {}

/** Decides whether a job is finished, by running its proofs, and writes its `REPORT.md`. */
export function gate(options: GateOptions = {}): Promise<GateResult> {
  return gateJob(options, () => options);
}

/** Checks the work since the merge base of a branch, with no job. It writes only the reports that `out` names. */
export function gateBranch(options: BranchOptions = {}): Promise<GateResult> {
  return withReports(options.out ?? [], () => checkBranch(options));
}

/** What decides which reports a run writes. */
type Destination = JobOptions & Pick<JobGateOptions, "out" | "ledger" | "replay">;

/**
 * The gate on a job, with its reports. Named through `--ledger`, the job's commands count as found inside the
 * files, and run only with `replay`. `readOptions` is called late, so that a bad option voids the old report too.
 */
export async function gateJob(
  destination: Destination,
  readOptions: () => JobGateOptions,
): Promise<GateResult> {
  const { out = [], ledger, replay } = destination;
  let folder: string;
  try {
    folder = findJob(destination);
  } catch (error) {
    return withReports(out, () => Promise.reject(error));
  }
  const runsCommands = ledger === undefined || replay === true;
  const report = runsCommands || out.length === 0 ? [join(folder, "REPORT.md")] : [];
  let passedOn: Receipt | undefined;
  const result = await withReports([...report, ...out], async () => {
    if (runsCommands) {
      // A run can be killed, and then nothing may say that this one passed.
      voidReceipt(folder);
      await markStale(report, "The gate began again, and has not finished");
      await setIndexLine(folder, "the last run of the gate did not finish");
    }
    const options = readOptions();
    if (options.seal !== undefined && !/^[0-9a-f]{12}$/i.test(options.seal)) {
      throw new InputError(
        `--seal "${options.seal}" is not a seal`,
        "Give the 12 hex digits that lc init or lc status printed",
      );
    }
    // Taken first, so that a step recorded while the gate runs is not taken as checked.
    let records = recordsHash(folder);
    const job = openJob(destination, folder);
    const { tree, trials, ...conclusion } = await checkJob(job, options, runsCommands);
    if (trials.length > 0) {
      // `status` and the stop hook go by a challenge's last run.
      const isUndisturbed = records === recordsHash(folder);
      for (const trial of trials) await recordTrial(folder, trial);
      if (isUndisturbed) records = recordsHash(folder);
    }
    if (conclusion.result.passed && tree) passedOn = { seal: job.seal, records, tree };
    return { ...conclusion, prefix: relativePath(findUp(job.root, [".git"]) ?? job.root, job.root) };
  });
  if (passedOn) writeReceipt(folder, passedOn);
  if (runsCommands) await setIndexLine(folder, `mode ${result.mode}, ${result.verdict}, seal ${result.seal}`);
  return result;
}
