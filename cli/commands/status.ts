import { status } from "../../lib/job/status.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe } from "../command.ts";
import { jobFlag, jsonFlag, printWarnings } from "../job_flags.ts";
import { worklistLines } from "../worklist.ts";

export const define: Define = (command, io) => {
  describe(command, "List what is left of a job. It runs nothing", "lc status", "lc status --json")
    .argument("[job]", "the same as --job")
    .addOption(jobFlag()).addOption(jsonFlag())
    .action((named, { job = named, json }) => {
      const found = status({ job });
      const { remaining, blocked, notes } = found;
      printWarnings(found.warnings, io);
      if (json) return io.json(found);
      io.out([
        `${found.job} (mode ${found.mode}): ${remaining.length} of ${
          count(found.total, "item")
        } left · seal ${found.seal}`,
        ...worklistLines(remaining),
        ...blocked.length > 0 ? [`blocked: ${listSome(blocked, 20)}`] : [],
        ...notes.length > 0 ? [`notes: ${notes.join(", ")}`] : [],
        `next: ${found.next}`,
      ].join("\n"));
    });
};
