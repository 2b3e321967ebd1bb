import { currentPause } from "../../lib/agent/pause.ts";
import { openJob } from "../../lib/job/find.ts";
import { statusOf } from "../../lib/job/status.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";
import { printWarnings } from "../step_output.ts";
import { worklistLines } from "../worklist.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc status", "lc status --json"],
    summary: "List what is left of a job, and the next command to run",
    details: "It reads the job's records, and runs no check. Only `lc gate` says whether the job is finished.",
  })
    .argument("[job]", "the same as --job")
    .addOption(jobFlag()).addOption(jsonFlag())
    .action((named, { job = named, json }) => {
      const opened = openJob({ job });
      const found = { ...statusOf(opened), paused: currentPause(opened.folder)?.reason };
      io.job = job;
      const { remaining, total, blocked, unreviewed = [], notes, paused } = found;
      printWarnings(found.warnings, io);
      if (json) return io.json(found);
      const left = `${remaining.length} of ${count(total, "item")} left`;
      io.out([
        `${found.job} (mode ${found.mode}): ${left} · ${found.part ? `${found.part} · ` : ""}seal ${found.seal}`,
        ...worklistLines(remaining),
        ...blocked.length > 0 ? [`blocked: ${listSome(blocked, 20)}`] : [],
        ...unreviewed.length > 0 ? [`not reviewed yet: ${listSome(unreviewed, 20)}`] : [],
        ...paused ? [`paused, waiting for a person: ${paused}`] : [],
        ...notes.length > 0 ? [`notes: ${notes.join(", ")}`] : [],
        io.next(found.next),
      ].join("\n"));
    });
};
