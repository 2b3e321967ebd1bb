import { green } from "../../lib/steps/green.ts";
import type { Excuse } from "../../lib/ledger/rows.ts";
import { listSome } from "../../lib/words.ts";
import { type Define, describe, Option, repeated, someText, trailingCommand } from "../command.ts";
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
    "Run the item's check after the change, and record PASS",
    "lc green T1",
    'lc green T4 --preserves "same totals, one loop fewer" -- pytest tests/test_total.py',
  )
    .usage("<id> [options] [-- <check>]")
    .argument("<id>", "the item")
    .option("--fix <path[:line]>", "where the change is (repeatable; default: worked out)", repeated)
    .addOption(
      new Option("--already <reason>", "it held before the job began").argParser(someText).conflicts([
        "preserves",
        "checkOnly",
        "fix",
      ]),
    )
    .addOption(
      new Option("--preserves <reason>", "a refactor: the behaviour is meant to stay").argParser(someText)
        .conflicts("checkOnly"),
    )
    .option("--check-only <reason>", "the item's deliverable is a test", someText)
    .addOption(lensFlag()).addOption(agreementFlag()).addOption(roleFlag()).addOption(seenFlag()).addOption(
      noteFlag(),
    )
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, flags) => {
      const reasons: [Excuse, string | undefined][] = [["already", flags.already], [
        "preserves",
        flags.preserves,
      ], ["check-only", flags.checkOnly]];
      const [excuse] = reasons.flatMap(([kind, reason]) => reason === undefined ? [] : [{ kind, reason }]);
      const check = io.trailing.length > 0 ? trailingCommand(io, `lc green ${id} -- <check>`) : undefined;
      const step = await green({ ...verdictOptions(id, flags, io), command: check, fix: flags.fix, excuse });
      const split = Object.entries(step.changed).map(([kind, paths]) =>
        `  changed ${kind}: ${listSome(paths, 10) || "none"}`
      );
      printStep(step, flags.json, io, split);
    });
};
