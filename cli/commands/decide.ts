import { decide } from "../../lib/steps/decide.ts";
import { type Define, describe, repeated, someText } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      'lc decide --question "Round half up?" --resolution "Yes, as invoices do" --affects tests/test_tax.py::test_half',
      'lc decide --question "Is 340 g a special rate?" --resolution "Yes" --waive fitted-branch --affects post.py',
    ],
    summary: "Record a decision, or waive a finding, for a person to approve later",
    details: "The report lists each decision. A finding that can be waived prints the `lc decide` line for it, and " +
      "the gate counts each waiver as an exception. On a branch with no job, write an Lc-Waive line in a " +
      "commit message instead.",
  })
    .requiredOption("--question <text>", "what had to be decided", someText)
    .requiredOption("--resolution <text>", "what was decided, and why", someText)
    .option(
      "--affects <id-or-path...>",
      "the items, files or FILE::TEST names that it is about. Without --waive, a file or test here is allowed " +
        "to change what old tests expect, and to look overfitted; an item waives nothing",
    )
    .option(
      "--waive <code>",
      "accept findings with this code in the places that --affects names (repeatable)",
      repeated,
    )
    .option("--rule <text>", "the rule or precedent that settled it")
    .option("--confidence <text>", "how sure you are, such as high or low")
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ json, ...flags }) => {
      const decision = await decide(flags);
      if (json) io.json(decision);
      else io.out(`Recorded decision ${decision.id}`);
    });
};
