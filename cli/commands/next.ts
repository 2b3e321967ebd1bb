import { claimNext } from "../../lib/job/claims.ts";
import { openForStep } from "../../lib/job/find.ts";
import { printAssignment } from "../assignment.ts";
import { type Define, describe, duration } from "../command.ts";
import { jobFlag, jsonFlag, roleFlag } from "../shared_flags.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc next --as api", "lc next --as api --lease 30m"],
    summary: "Claim the next free item, as one of several workers",
    details: "It prints the item, and the bulletins that other workers have published about it. No two workers get " +
      "the same item, and an item waits until those that it depends on have passed. The exit code is 1 if none " +
      "is free. A worker who changes code needs a git worktree of its own, and --job with the path of the " +
      "shared job folder.",
  })
    .addOption(roleFlag().makeOptionMandatory())
    .option(
      "--lease <duration>",
      "free the item after this long with no step on it, such as 30m, in case the worker dies",
      duration,
    )
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ as: role, lease, job, json }) =>
      printAssignment(await claimNext(openForStep({ job }), role, lease), json, io)
    );
};
