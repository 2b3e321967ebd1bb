import { parseDuration } from "../../lib/agent/loop/duration.ts";
import { claimNext } from "../../lib/job/claims.ts";
import { openForStep } from "../../lib/job/find.ts";
import { printAssignment } from "../assignment.ts";
import { type Define, describe, InvalidArgumentError } from "../command.ts";
import { jobFlag, jsonFlag, roleFlag } from "../job_flags.ts";

function leaseSeconds(text: string): number {
  const seconds = parseDuration(text);
  if (!seconds) throw new InvalidArgumentError("Expected a length of time, such as 30m or 2h.");
  return seconds;
}

export const define: Define = (command, io) => {
  describe(
    command,
    "Claim the next item that is ready and free, for one of several workers",
    "lc next --as api",
    "lc next --as api --lease 30m",
  )
    .addOption(roleFlag().makeOptionMandatory())
    .option("--lease <duration>", "free the item once this long has passed with no step on it", leaseSeconds)
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ as: role, lease, job, json }) =>
      printAssignment(await claimNext(openForStep({ job }), role, lease), json, io)
    );
};
