import { join } from "node:path";
import { describeChange, onlyAdds } from "../../job/contract.ts";
import type { Job } from "../../job/job.ts";
import { CONTRACT } from "../../job/load.ts";
import { pinProblem } from "../../job/seal.ts";
import { displayPath } from "../../system/paths.ts";
import { SEAL_RULES, type SealSeen } from "../rules/seal.ts";
import type { Stage } from "../stage.ts";

/** Are the terms those that were agreed? */
export const seal: Stage<{ job: Job; pin?: string }, SealSeen & { job: Job }> = {
  observe({ job, pin }) {
    const problem = pin === undefined ? undefined : pinProblem(pin, job.seals);
    return {
      job,
      seal: job.seal,
      broken: job.sealProblem,
      pin: problem === undefined ? undefined : { seal: pin!, problem },
      location: displayPath(join(job.folder, CONTRACT)),
    };
  },
  rules: SEAL_RULES,
  note: ({ broken, job: { seals, contract } }) =>
    broken ? {} : {
      exceptions: seals.flatMap(({ change, reason }) =>
        change && !onlyAdds(change)
          ? [{ kind: "amendment", message: `lc amend ${describeChange(change)}: ${reason}` }]
          : []
      ),
      remarks: contract.counted_by ? [] : ["count self-reported"],
    },
};
