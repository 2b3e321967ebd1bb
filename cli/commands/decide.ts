import { decide } from "../../lib/steps/decide.ts";
import { type Define, describe, repeated, someText } from "../command.ts";
import { jobFlag, jsonFlag } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Put a decision on the record, for a person to ratify",
    'lc decide --question "Round half up?" --resolution "Yes, as invoices do" --affects tests/test_tax.py::test_half',
    'lc decide --question "Is 340 g a special rate?" --resolution "Yes" --waive fitted-branch --affects post.py',
  )
    .requiredOption("--question <text>", "what had to be decided", someText)
    .requiredOption("--resolution <text>", "what was decided, and why", someText)
    .option(
      "--affects <id-or-path...>",
      "an item, a file, or FILE::TEST; a file or test is waived for questions 3 and 4",
    )
    .option("--waive <code>", "answer this kind of finding where it affects, as an exception (repeatable)", repeated)
    .option("--rule <text>", "the rule or precedent that settled it")
    .option("--confidence <text>", "how sure you are, such as high or low")
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ json, ...flags }) => {
      const decision = await decide(flags);
      if (json) io.json(decision);
      else io.out(`Recorded decision ${decision.id}`);
    });
};
