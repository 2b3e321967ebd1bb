import { claimNext } from "../../lib/job/claims.ts";
import { openForStep } from "../../lib/job/find.ts";
import { printAssignment } from "../assignment.ts";
import { type Define, describe } from "../command.ts";
import { jobFlag, jsonFlag, roleFlag } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(command, "Claim the next free item for one of several workers", "lc next --as api")
    .addOption(roleFlag().makeOptionMandatory()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ as: role, job, json }) => printAssignment(await claimNext(openForStep({ job }), role), json, io));
};
