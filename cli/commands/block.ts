import { block } from "../../lib/steps/block.ts";
import { type Define, describe, someText } from "../command.ts";
import { jobFlag, jsonFlag, printStep, roleFlag, seenFlag, verdictOptions } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Record that an item cannot be finished, and why",
    'lc block T7 --reason "the payment sandbox needs a key"',
  )
    .argument("<id>", "the item")
    .requiredOption("--reason <text>", "what stands in the way", someText)
    .addOption(roleFlag()).addOption(seenFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, flags) => {
      printStep(await block({ ...verdictOptions(id, flags, io), reason: flags.reason }), flags.json, io);
    });
};
