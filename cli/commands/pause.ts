import { basename } from "node:path";
import { endPause, pauseJob } from "../../lib/agent/pause.ts";
import { InputError } from "../../lib/errors.ts";
import { findJob } from "../../lib/job/find.ts";
import { rootOf } from "../../lib/job/load.ts";
import { withoutSecrets } from "../../lib/system/secrets.ts";
import { type Define, describe, Option, someText } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ['lc pause --reason "Round half up, or to even?"', "lc pause --end"],
    summary: "Let an agent end its turn while the job waits for a person",
    details: "The next recorded step ends the pause. A pause is not a pass, so the gate still fails on unfinished " +
      "work.",
  })
    .option("--reason <text>", "what the person has to answer or do", someText)
    .addOption(new Option("--end", "end the pause without recording a step").conflicts("reason"))
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(({ reason, end, job: named, json }) => {
      if (reason === undefined && !end) {
        throw new InputError("A pause needs a reason", 'Add --reason "<what the person has to answer>"');
      }
      const folder = findJob({ job: named });
      const job = basename(folder);
      if (reason === undefined) endPause(folder);
      else pauseJob(folder, withoutSecrets(rootOf(folder), reason));
      if (json) io.json({ job, paused: !end, reason });
      else if (end) io.out(`${job} is not paused`);
      else {
        io.out(`${job} is paused, and not finished`);
        io.out(io.next("put the question to the person, and end the turn. To go on, run `lc pause --end`"));
      }
    });
};
