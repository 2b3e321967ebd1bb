import { attest } from "../../lib/steps/attest.ts";
import { type Define, describe, someText, trailingCommand } from "../command.ts";
import { jobFlag, jsonFlag, printStep, roleFlag, seenFlag, verdictOptions } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Finish an item that was frozen with --manual, since it has no check that could fail first",
    'lc attest T8 --note "No findings" -- npm run lint',
    'lc attest T9 --note "Paid with the test card, and the receipt came"',
  )
    .usage("<id> --note <text> [options] [-- <command>]")
    .argument("<id>", "the item")
    .requiredOption("--note <text>", "what was done, and what you saw", someText)
    .addOption(roleFlag()).addOption(seenFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, flags) => {
      const { note, json } = flags;
      const check = io.trailing.length > 0
        ? trailingCommand(io, `lc attest ${id} --note <text> -- <command>`)
        : undefined;
      printStep(await attest({ ...verdictOptions(id, flags, io), note, command: check }), json, io);
    });
};
