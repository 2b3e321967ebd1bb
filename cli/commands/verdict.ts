import { verdict } from "../../lib/steps/verdict.ts";
import { type Define, describe, someText, trailingCommand } from "../command.ts";
import {
  agreementFlag,
  jobFlag,
  jsonFlag,
  lensFlag,
  noteFlag,
  printStep,
  roleFlag,
  seenFlag,
  verdictOptions,
} from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "In an audit, run an item's check: exit 0 records PASS, and anything else FAIL",
    "lc verdict R-3 --evidence src/auth.py:41 -- pytest -k lockout",
    'lc verdict R-4 --evidence src/log.py:9 --missing "no rotation" -- grep -q rotate src/log.py',
  )
    .usage("<id> --evidence <citation...> [options] -- <check>")
    .argument("<id>", "the item")
    .requiredOption("--evidence <citation...>", "where to look: path, path:line, path::test or a URL")
    .option("--missing <text>", "what is missing; makes a failed check PARTIAL", someText)
    .addOption(lensFlag()).addOption(agreementFlag()).addOption(roleFlag()).addOption(seenFlag()).addOption(
      noteFlag(),
    )
    .addOption(jobFlag()).addOption(jsonFlag())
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
