import { init } from "../../lib/steps/init.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe, Option, positiveNumber, repeated, someText, wholeNumber } from "../command.ts";
import { carryFlag, checksFlag, denyFlag, jsonFlag, MODE_HELP, resultsFlag } from "../shared_flags.ts";
import { printWarnings } from "../step_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      'lc init shop --from ROADMAP.md --suite "npm test" --expect 12',
      'lc init login --from tasks.md --section "Phase 3" --manual T018 --suite "npm test"',
      "lc init audit --from docs/spec.md --mode known",
      'lc init fixes --from-job audit --suite "npm test"',
    ],
    summary: "Start a job: freeze its list of items, and the code as it is now",
    details: "Run it before you change anything. The job is kept in .claude/loops/<job>/, which you commit with the " +
      "work. It needs --from or --from-job, and in mode done --suite or --oracle; a committed lc.jsonc can " +
      "give the suite and other defaults. It prints the seal, a hash of the items and terms, which `lc gate " +
      "--seal` can check later.",
  })
    .argument("<job>", "a name for the job")
    .option(
      "--from <file...>",
      "Markdown files to take the items from, or a JSONL file of {id, claim} rows. Mode done takes only " +
        "unticked items",
    )
    .option(
      "--section <heading>",
      'take only the items under this heading; "Phase 3 > Tests" names one inside another (repeatable)',
      repeated,
    )
    .option("--ids <ids>", "take only these items, such as T1,T4..T9 (repeatable)", repeated)
    .option(
      "--source <file>",
      "the document that a JSONL list was written from, so that lc can tick its boxes and see new tasks in it " +
        "(repeatable)",
      repeated,
    )
    .option(
      "--from-job <audit>",
      "take the FAIL and PARTIAL items of an audit. The checks that passed in it have to go on passing",
    )
    .addOption(
      new Option("--mode <mode>", MODE_HELP)
        .choices(["done", "known"] as const).default("done" as const),
    )
    .option(
      "--manual <ids>",
      "items that no test can show, which `lc attest` finishes, such as T8,T10..T12 (repeatable)",
      repeated,
    )
    .option(
      "--oracle <command>",
      "a check of the whole job, which fails now and passes once the work is finished",
      someText,
    )
    .option("--suite <command>", "the project's test command, which has to go on passing", someText)
    .option("--expect <n>", "your own count of the items, in case lc misreads the list", wholeNumber)
    .option("--count-cmd <command>", "a command that prints that count", someText)
    .option("--allow-blocked <n>", "how many items may end as BLOCKED (default: 0)", wholeNumber)
    .option(
      "--allow-unproven <n>",
      "how many items may pass with --already, --preserves or --check-only (default: half)",
      wholeNumber,
    )
    .option(
      "--require-agreement <k>",
      "how many repeats of a question have to agree on an item that needs judgement; see --agreement of `lc " +
        "green`",
      positiveNumber,
    )
    .option("--timeout <seconds>", "the time limit for each check (default: 1800)", positiveNumber)
    .addOption(checksFlag())
    .option(
      "--setup <command>",
      "a command to run first in the scratch tree, the copy of the project where checks run; for example, a " +
        "build",
      someText,
    )
    .addOption(carryFlag())
    .addOption(resultsFlag())
    .addOption(denyFlag())
    .option(
      "--require-review",
      "fail the gate until each item that is not attested or blocked has a second check; see `lc review`",
    )
    .option(
      "--in-place",
      "run checks in your own folder, for work that depends on something outside it, such as a database. The " +
        "gate then trusts each recorded `lc red`",
    )
    .option("--here", "make this folder the job's root, as for one package of a monorepo")
    .option("--dry-run", "freeze nothing; try the suite, and name the items that look manual")
    .addOption(jsonFlag())
    .action(async (name, { json, ...flags }) => {
      const frozen = await init({ name, ...flags, progress: io.progress });
      printWarnings(frozen.warnings, io);
      if (json) return io.json(frozen);
      const what = `${flags.dryRun ? "Would freeze" : "Froze"} ${count(frozen.total, "item")} in ${frozen.folder}`;
      io.out([what, frozen.part, !flags.dryRun && `seal ${frozen.seal}`].filter(Boolean).join(" · "));
      if (frozen.untracked.length > 0) {
        io.out(
          `Untracked files that ${flags.dryRun ? "would be" : "were"} frozen too: ${listSome(frozen.untracked, 20)}`,
        );
      }
      if (frozen.inPlace && flags.mode === "done") {
        io.out("Proofs run in place, so each item needs a recorded red");
      }
      if (!frozen.isOnlyOne) io.job = name;
      io.out(io.next(frozen.next));
    });
};
