import { decide } from "../../lib/job/decide.ts";
import { type Define, describe, someText } from "../command.ts";
import { jobFlag, jsonFlag } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Put a decision on the record, for a person to ratify",
    'lc decide --question "Round half up?" --resolution "Yes, as invoices do" --affects tests/test_tax.py::test_half',
  )
    .requiredOption("--question <text>", "what had to be decided", someText)
    .requiredOption("--resolution <text>", "what was decided, and why", someText)
    .option(
      "--affects <id-or-path...>",
      "an item, a file, or FILE::TEST; a file or test is waived for questions 3 and 4",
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
