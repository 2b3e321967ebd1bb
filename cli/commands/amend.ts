import { InputError } from "../../lib/errors.ts";
import { amend, type Amendment } from "../../lib/steps/amend.ts";
import { listSome, printable } from "../../lib/words.ts";
import { type Define, describe, positiveNumber, someText, wholeNumber } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";
import { printWarnings } from "../step_output.ts";

function confirmOnTerminal(question: string): boolean {
  return Deno.stdin.isTerminal() &&
    prompt(`${printable(question)} Type "yes" to allow it:`)?.trim().toLowerCase() === "yes";
}

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      'lc amend --add "Reject an empty cart" --reason "found while testing T3"',
      'lc amend --carry config/local.json --reason "the tests read it"',
    ],
    summary: "Change a job's items or terms, and record why",
    details:
      'Each call makes one change. Anyone can add an item. A change that is marked "needs a person" asks for a ' +
      "typed yes on a terminal. Those changes, and the ones marked as exceptions, are counted by the gate, and " +
      "an earlier --seal no longer passes.",
  })
    .option("--add <claim>", "add an item", someText)
    .option("--id <id>", "the id of the added item (default: lc makes one)", someText)
    .option("--manual [id]", "let `lc attest` finish the added item; with an id, an older item (needs a person)")
    .option(
      "--checks <glob>",
      "count these files as tests or test data (an exception if they were frozen as source)",
      someText,
    )
    .option("--setup <command>", "run this first in the scratch tree, where checks run (an exception)", someText)
    .option("--carry <glob>", "copy these git-ignored files into the scratch tree (an exception)", someText)
    .option("--results <glob>", "read test results from these JUnit XML or TAP files (an exception)", someText)
    .option("--drop <id>", "take an item out (needs a person)", someText)
    .option("--allow-blocked <n>", "change how many items may be blocked (needs a person)", wholeNumber)
    .option(
      "--allow-unproven <n>",
      "change how many items may pass without failing first (needs a person)",
      wholeNumber,
    )
    .option("--oracle <command>", "replace the oracle (needs a person)", someText)
    .option("--suite <command>", "replace the suite (needs a person)", someText)
    .option("--timeout <seconds>", "change the time limit for each check (needs a person)", positiveNumber)
    .requiredOption("--reason <text>", "why the job has to change", someText)
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async (flags) => {
      const given = <T>(value: T | undefined, make: (value: T) => Amendment): Amendment[] =>
        value === undefined ? [] : [make(value)];
      const [amendment, another] = [
        given(flags.add, (claim) => ({ kind: "add", claim, id: flags.id, manual: flags.manual === true })),
        given(flags.manual === true ? undefined : flags.manual, (id) => ({ kind: "manual", id })),
        given(flags.drop, (id) => ({ kind: "drop", id })),
        given(flags.allowBlocked, (value) => ({ kind: "allow_blocked", value })),
        given(flags.allowUnproven, (value) => ({ kind: "allow_unproven", value })),
        given(flags.timeout, (value) => ({ kind: "timeout", value })),
        ...(["checks", "carry", "results"] as const).map((kind) => given(flags[kind], (glob) => ({ kind, glob }))),
        ...(["setup", "oracle", "suite"] as const).map((kind) =>
          given(flags[kind], (line) => ({ kind, command: line }))
        ),
      ].flat();
      if (flags.manual === true && flags.add === undefined) {
        throw new InputError("--manual needs an id, or --add", "See `lc amend --help`");
      }
      if (!amendment || another) {
        throw new InputError("An amendment makes exactly one change", "See `lc amend --help`");
      }
      const amended = await amend({
        job: flags.job,
        reason: flags.reason,
        amendment,
        confirm: confirmOnTerminal,
      });
      printWarnings(amended.warnings, io);
      if (flags.json) return io.json(amended);
      io.out(
        `Amended: ${amended.change}${amended.exception ? ", as an exception" : ""} · seal ${amended.seal}`,
      );
      if (amended.untracked.length > 0) {
        io.out(`Untracked files that were frozen too: ${listSome(amended.untracked, 20)}`);
      }
    });
};
