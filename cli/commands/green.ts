import { InputError } from "../../lib/errors.ts";
import { green } from "../../lib/steps/green.ts";
import { greenNamed, type NamedStep } from "../../lib/steps/green_named.ts";
import type { Excuse } from "../../lib/ledger/rows.ts";
import { listSome } from "../../lib/words.ts";
import { type Define, describe, Option, optionalCommand, repeated, someText } from "../command.ts";
import type { Io } from "../io.ts";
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
import { printStep, printWarnings } from "../step_output.ts";

function printNamed(step: NamedStep, json: boolean | undefined, io: Io): void {
  printWarnings(step.warnings, io);
  for (const finding of step.findings) io.finding(finding);
  io.exitCode = step.green.length > 0 && step.findings.length === 0 ? 0 : 1;
  if (json) return io.json(step);
  const unnamed = step.unnamed.length > 0 ? [`  no test is named after ${listSome(step.unnamed, 10)}`] : [];
  io.out([step.summary, ...unnamed, io.next(step.next)].join("\n"));
}

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      "lc green T1",
      "lc green T2 -- pytest tests/test_tax.py",
      "lc green --named",
      'lc green T4 --preserves "same totals, one loop fewer" -- pytest tests/test_total.py',
    ],
    summary: "Run an item's check after the change, and record that it passes",
    details:
      "It runs the check that `lc red` recorded. If you made the change first, give the check after --, and lc " +
      "also runs it on the code before the work, where it has to fail. For an item that cannot fail first, use " +
      "--already, --preserves or --check-only; the gate counts each as an exception.",
  })
    .usage("<id> | --named [options] [-- <check>]")
    .argument("[id]", "the item")
    .addOption(
      new Option(
        "--named",
        "run the suite, and finish each open item whose id is in the name of a test, such as test_t1_discount. " +
          "It needs no `lc red`",
      )
        .conflicts(["fix", "already", "preserves", "checkOnly"]),
    )
    .option("--fix <path[:line]>", "where the change is (repeatable; default: lc works it out from the diff)", repeated)
    .addOption(
      new Option("--already <reason>", "the claim was true before the job began").argParser(someText).conflicts([
        "preserves",
        "checkOnly",
        "fix",
      ]),
    )
    .addOption(
      new Option("--preserves <reason>", "the item is a refactor, so its check passes both before and after").argParser(
        someText,
      )
        .conflicts("checkOnly"),
    )
    .option(
      "--check-only <reason>",
      "the item asks for a test, which may fail until the later item that it is for",
      someText,
    )
    .addOption(lensFlag()).addOption(agreementFlag()).addOption(roleFlag()).addOption(seenFlag())
    .addOption(noteFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, flags) => {
      const usage = `lc green ${id ?? "--named"} -- <check>`;
      const check = optionalCommand(io, usage);
      if (flags.named) {
        return printNamed(await greenNamed({ ...verdictOptions("", flags, io), id, command: check }), flags.json, io);
      }
      if (id === undefined) throw new InputError("Expected an item", "Run `lc green <id>`, or `lc green --named`");
      const reasons: [Excuse, string | undefined][] = [
        ["already", flags.already],
        ["preserves", flags.preserves],
        ["check-only", flags.checkOnly],
      ];
      const [excuse] = reasons.flatMap(([kind, reason]) => reason === undefined ? [] : [{ kind, reason }]);
      const step = await green({ ...verdictOptions(id, flags, io), command: check, fix: flags.fix, excuse });
      const split = Object.entries(step.changed).map(([kind, paths]) =>
        `  changed ${kind}: ${listSome(paths, 10) || "none"}`
      );
      printStep(step, flags.json, io, split);
    });
};
