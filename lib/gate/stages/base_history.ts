import type { Job } from "../../job/job.ts";
import { count } from "../../words.ts";
import type { Stage } from "../stage.ts";

/** Has base moved with the default branch? */
export const baseHistory: Stage<{ job: Job }, NonNullable<Job["upstream"]>> = {
  observe: ({ job }) => job.upstream,
  rules: [],
  note: ({ commits, branch }) => ({ remarks: [`${count(commits, "commit")} from ${branch}`] }),
};
