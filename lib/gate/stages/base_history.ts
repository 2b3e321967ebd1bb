import { strandingRisk } from "../../job/freeze_point.ts";
import type { Job } from "../../job/job.ts";
import type { Draft } from "../../rule.ts";
import { count } from "../../words.ts";
import type { Scratch } from "../plan.ts";
import { frozenSourceAtRisk } from "../rules/seal.ts";
import type { Stage } from "../stage.ts";

/** Has base moved with the default branch, and will a fresh clone be able to rebuild it? */
export const baseHistory: Stage<{ job: Job; scratch: Scratch }, Pick<Job, "upstream"> & { risk?: Draft }> = {
  observe: async ({ job: { upstream, contract }, scratch }) => (
    { upstream, risk: await strandingRisk(scratch.runner.trees.repository, contract.frozen.commit) }
  ),
  rules: [frozenSourceAtRisk],
  note: ({ upstream }) => ({
    remarks: upstream ? [`${count(upstream.commits, "commit")} from ${upstream.branch}`] : [],
  }),
};
