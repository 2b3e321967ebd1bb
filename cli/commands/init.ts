import { init } from "../../lib/steps/init.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe, Option, positiveNumber, repeated, someText, wholeNumber } from "../command.ts";
import { jsonFlag, printWarnings } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Freeze a job: its items, its checks and the source as it stands",
    'lc init shop --from ROADMAP.md --suite "npm test" --expect 12',
    'lc init login --from tasks.md --section "Phase 3" --manual T018 --suite "npm test"',
    "lc init audit --from docs/spec.md --mode known",
    'lc init fixes --from-job audit --suite "npm test"',
  )
    .argument("<job>", "a name for the job")
    .option("--from <file...>", "Markdown to extract the items from, or a scope in JSONL")
    .option("--section <heading>", "take only the items under this heading (repeatable)", repeated)
    .option("--ids <ids>", "take only these items: T1,T4..T9", repeated)
    .option("--source <file>", "the document that a scope in JSONL came from, to watch and tick (repeatable)", repeated)
    .option("--from-job <audit>", "take the FAIL and PARTIAL items of another job")
    .addOption(
      new Option("--mode <mode>", "done: the change is the deliverable; known: the verdicts are")
        .choices(["done", "known"] as const).default("done" as const),
    )
    .option("--manual <ids>", "items with no check that could fail first, for lc attest: T8,T10..T12", repeated)
    .option("--oracle <command>", "the check that only the finished work turns green", someText)
    .option("--suite <command>", "the check that has to stay green", someText)
    .option("--expect <n>", "how many items there should be", wholeNumber)
    .option("--count-cmd <command>", "a command that prints how many items there should be", someText)
    .option("--allow-blocked <n>", "how many items may end as BLOCKED (default: 0)", wholeNumber)
    .option("--allow-unproven <n>", "how many may pass without a red (default: half)", wholeNumber)
    .option("--require-agreement <k>", "repeats that a judgement needs", positiveNumber)
    .option("--timeout <seconds>", "the limit for each check (default: 1800)", positiveNumber)
    .option("--checks <glob>", "more files that are checks and not source (repeatable)", repeated)
    .option("--setup <command>", "what to run in each scratch tree first", someText)
    .option("--carry <glob>", "ignored files that scratch trees need (repeatable)", repeated)
    .option("--results <glob>", "JUnit XML or TAP files that the commands write (repeatable)", repeated)
    .option("--deny <code>", "make a warning an error; `warnings` means all about the work (repeatable)", repeated)
    .option("--require-review", "each item that is not attested needs a challenge: see lc review")
    .option("--in-place", "run proofs in your own tree, and go by the recorded reds")
    .option("--here", "make this folder the job's root, as for one package of a monorepo")
    .option("--dry-run", "freeze nothing: try the suite, and name the items that look manual")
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
