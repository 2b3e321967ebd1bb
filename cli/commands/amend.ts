import { InputError } from "../../lib/errors.ts";
import { amend, type Amendment } from "../../lib/steps/amend.ts";
import { listSome, printable } from "../../lib/words.ts";
import { type Define, describe, positiveNumber, someText, wholeNumber } from "../command.ts";
import { jobFlag, jsonFlag, printWarnings } from "../job_flags.ts";

function confirmOnTerminal(question: string): boolean {
  return Deno.stdin.isTerminal() &&
    prompt(`${printable(question)} Type "yes" to allow it:`)?.trim().toLowerCase() === "yes";
}

export const define: Define = (command, io) => {
  describe(
    command,
    "Change a job on the record. It can grow freely; loosening it takes a person at a terminal",
    'lc amend --add "Reject an empty cart" --reason "found while testing T3"',
    'lc amend --carry config/local.json --reason "the tests read it"',
  )
    .option("--add <claim>", "add an item", someText)
    .option("--id <id>", "the id of the added item", someText)
    .option("--manual [id]", "let lc attest finish the added item; or with an id, an older one (needs a person)")
    .option("--checks <glob>", "count these files as checks", someText)
    .option("--setup <command>", "run this in each scratch tree first (an exception)", someText)
    .option("--carry <glob>", "copy these ignored files into scratch trees (an exception)", someText)
    .option("--results <glob>", "read test results from these files (an exception)", someText)
    .option("--drop <id>", "take an item out (needs a person)", someText)
    .option("--allow-blocked <n>", "change that allowance (needs a person)", wholeNumber)
    .option("--allow-unproven <n>", "change that allowance (needs a person)", wholeNumber)
    .option("--oracle <command>", "replace the oracle (needs a person)", someText)
    .option("--suite <command>", "replace the suite (needs a person)", someText)
    .option("--timeout <seconds>", "change the limit for each check (needs a person)", positiveNumber)
    .requiredOption("--reason <text>", "why", someText)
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
