import { sync } from "../../lib/steps/sync.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe } from "../command.ts";
import { jobFlag, jsonFlag, printWarnings } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(command, "Tick the plan's boxes of the finished items, and change no other byte", "lc sync")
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
