import { block } from "../../lib/steps/block.ts";
import { type Define, describe, someText } from "../command.ts";
import { jobFlag, jsonFlag, roleFlag, seenFlag, verdictOptions } from "../shared_flags.ts";
import { printStep } from "../step_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ['lc block T7 --reason "the payment sandbox needs a key"'],
    summary: "Record that an item cannot be finished, and why",
    details: "The gate fails if more items are blocked than `lc init --allow-blocked` allows, which is none by " +
      "default. To ask a person something, use `lc pause` instead.",
  })
    .argument("<id>", "the item")
    .requiredOption("--reason <text>", "what stands in the way", someText)
    .addOption(roleFlag()).addOption(seenFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, flags) => {
      printStep(await block({ ...verdictOptions(id, flags, io), reason: flags.reason }), flags.json, io);
    });
};
