import type { CheckFiles } from "../proof/check_files.ts";
import type { CheckRun } from "../proof/check_run.ts";
import type { Lab } from "../proof/lab.ts";
import type { Tally } from "./tally.ts";
import type { Waivers } from "./waivers.ts";

/** What the four questions share, on a job and on a branch alike. */
export interface Hearing {
  lab: Lab;
  /** The frozen tree. */
  frozen: string;
  checkFiles: CheckFiles;
  waivers: Waivers;
  tally: Tally;
  /** What may be missing in the scratch tree, and the flags that help. */
  advice(run: CheckRun): string;
}
