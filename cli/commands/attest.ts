import { attest } from "../../lib/steps/attest.ts";
import { type Define, describe, optionalCommand, someText } from "../command.ts";
import { jobFlag, jsonFlag, roleFlag, seenFlag, verdictOptions } from "../shared_flags.ts";
import { printStep } from "../step_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      'lc attest T8 --note "No findings" -- npm run lint',
      'lc attest T9 --note "Paid with the test card, and the receipt came"',
    ],
    summary: "Finish an item that no test can show, on your word",
    details:
      "The item has to be declared with --manual, on `lc init` or `lc amend`. If you give a command, it has to " +
      "pass now and at each gate. Without one, the report lists the item for a person to check. Either way it " +
      "is an exception.",
  })
    .usage("<id> --note <text> [options] [-- <command>]")
    .argument("<id>", "the item")
    .requiredOption("--note <text>", "what you did, and what you saw", someText)
    .addOption(roleFlag()).addOption(seenFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, flags) => {
      const { note, json } = flags;
      const check = optionalCommand(io, `lc attest ${id} --note <text> -- <command>`);
      printStep(await attest({ ...verdictOptions(id, flags, io), note, command: check }), json, io);
    });
};
