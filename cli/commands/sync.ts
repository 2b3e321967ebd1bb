import { sync } from "../../lib/steps/sync.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";
import { printWarnings } from "../step_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc sync"],
    summary: "Tick the boxes of the finished items in the job's Markdown plan",
    details: "It changes nothing else in the file. A box whose words have changed since `lc init` is left alone and " +
      "named, and the exit code is then 1.",
  })
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ job, json }) => {
      const synced = await sync({ job });
      const { ticked, refused } = synced;
      printWarnings(synced.warnings, io);
      for (const { id, src, message } of refused) {
        io.err(`lc: Cannot tick ${id}: ${message}${src ? ` (${src})` : ""}`, "red");
      }
      if (refused.length > 0) {
        io.exitCode = 1;
        io.err(
          io.next("Undo the rewording, or add the new words as an item with `lc amend --add <claim> --reason <why>`"),
        );
      }
      if (json) return io.json(synced);
      const ids = ticked.length > 0 ? `: ${listSome(ticked.map(({ id }) => id), 20)}` : "";
      io.out(`Ticked ${count(ticked.length, "box", "boxes")}${ids}`);
    });
};
