import { verdict } from "../../lib/steps/verdict.ts";
import { type Define, describe, someText, trailingCommand } from "../command.ts";
import {
  agreementFlag,
  jobFlag,
  jsonFlag,
  lensFlag,
  noteFlag,
  roleFlag,
  seenFlag,
  verdictOptions,
} from "../shared_flags.ts";
import { printStep } from "../step_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      "lc verdict R-3 --evidence src/auth.py:41 -- pytest -k lockout",
      'lc verdict R-4 --evidence src/log.py:9 --missing "no rotation" -- grep -q rotate src/log.py',
    ],
    summary: "In an audit, run an item's check, and record PASS or FAIL",
    details: "An audit is a job in mode known, which delivers verdicts and no change. Write a check that passes only " +
      "where the claim is true. A check that does not load is refused, since it would fail on correct code " +
      "too. The gate runs each check again, and it has to agree with its verdict.",
  })
    .usage("<id> --evidence <citation...> [options] -- <check>")
    .argument("<id>", "the item")
    .requiredOption("--evidence <citation...>", "where a reader can see it: path, path:line, path::test or a URL")
    .option("--missing <text>", "what is missing; a failed check then records PARTIAL instead of FAIL", someText)
    .addOption(lensFlag()).addOption(agreementFlag()).addOption(roleFlag()).addOption(seenFlag())
    .addOption(noteFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, flags) => {
      const check = trailingCommand(io, `lc verdict ${id} --evidence <path:line> -- <check>`);
      const { evidence, missing, json } = flags;
      printStep(
        await verdict({ ...verdictOptions(id, flags, io), command: check, evidence, missing }),
        json,
        io,
      );
    });
};
