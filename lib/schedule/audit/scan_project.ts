import { findCapsules } from "../../capsule/find.ts";
import { InputError } from "../../errors.ts";
import { recheckCommands } from "../../gate/plans/recheck.ts";
import type { ScanOptions } from "./options.ts";
import type { Schedule } from "../definition.ts";
import { fromCapsules } from "../formats/lc_report.ts";
import type { Scan } from "../scan.ts";
import { jobsOf, scanJob } from "./scan_jobs.ts";
import { tidy } from "../tidy.ts";

export function commandsOfJobs(schedule: Schedule): string[] {
  return [...new Set(jobsOf(schedule).flatMap(recheckCommands))];
}

/** Asks each job in the scope whether it still holds, and verifies each capsule. */
export async function scanProject(schedule: Schedule, { pinned, progress }: ScanOptions): Promise<Scan> {
  const { root, scope } = schedule;
  const jobs = jobsOf(schedule);
  const capsules = scope.kind === "jobs" ? [] : await findCapsules(root);
  if (jobs.length + capsules.length === 0) {
    throw new InputError(
      `There is nothing to audit: no ${scope.kind === "capsules" ? "capsule" : "job or capsule"} in ${root}`,
      'Wrap a scanner with --run "COMMAND", or name a job that runs in place with --job',
    );
  }
  const parts: Scan[] = [];
  for (const job of jobs) {
    progress?.(`Asking whether ${job.name} still holds`);
    parts.push(await scanJob(job, schedule, pinned));
  }
  if (capsules.length > 0) {
    const { verifyCapsules } = await import("../../capsule/verify.ts");
    parts.push(fromCapsules((await verifyCapsules(capsules, { root, progress })).capsules));
  }
  const covered = new Set(parts.flatMap((part) => [...part.covered ?? []]));
  return tidy({ sightings: parts.flatMap((part) => part.sightings), covered }, root);
}
