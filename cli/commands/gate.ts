import { InputError } from "../../lib/errors.ts";
import { listSome } from "../../lib/words.ts";
import { type AnyCommand, type Define, describe, Option, repeated } from "../command.ts";
import { runGate } from "../gate_run.ts";
import { jobFlag, jsonFlag } from "../job_flags.ts";

/** Its choices are set for the help and completions alone; `.choices()` would refuse a bad one too early. */
function modeFlag(): Option<"--mode <mode>"> {
  const flag = new Option("--mode <mode>", "done: the change is the deliverable; known: the verdicts are");
  flag.argChoices = ["done", "known"];
  return flag;
}

function strayError(word: string, { options }: AnyCommand): InputError {
  if (!word.startsWith("-")) {
    return new InputError(`Unexpected argument "${word}"`, "Put a command in quotes");
  }
  const near = options.flatMap(({ long }) => long?.startsWith(word.slice(0, 5)) ? [long] : []);
  const hint = near.length > 0 ? `Did you mean ${listSome(near)}?` : "`lc gate --help` lists the flags";
  return new InputError(`Unknown flag ${word}`, hint);
}

// Bad values and unknown flags are refused in `runGate`, which can also mark the old report as stale.
export const define: Define = (command, io) => {
  describe(
    command,
    "Decide whether a job, a branch or a plain ledger is really finished",
    "lc gate",
    "lc gate --seal 3fa9c2d41b7e --strict --out gate.sarif",
    'lc gate --branch --base develop --suite "npm test" --out gate.md',
    'lc gate --mode done --scope audit/scope.jsonl --expect-scope-count 42 --oracle-cmd "make test"',
  )
    .argument("[job]", "the same as --job")
    .addOption(jobFlag())
    .addOption(jsonFlag())
    .option("--seal <hash>", "fail unless the job has this seal, or has only grown since")
    .option("--strict", "fail on any exception")
    .option("--deny <code>", "make a warning an error; `warnings` means all about the work (repeatable)", repeated)
    .option("--deep", "also run mutation testing on the changed lines that each proof runs")
    .option("--deep-budget <n>", "mutants to try for each item; implies --deep (default: 12)")
    .option("--jobs <n>", "proofs to run side by side (default: 1)")
    .option("--fresh", "use no run that an earlier gate kept; --seal implies it")
    .option("--out <file>", "write a report: .md, .html, .json, .sarif or .xml (repeatable)", repeated)
    .option("--headline <text>", "the one-line answer that opens the report")
    .option("--group-by <field>", "the ledger field for the coverage table (default: epic, else section)")
    .option("--verdict-vocab <good,mid,bad>", "other words for the three verdicts")
    .option("--remaining", "print the worklist, and exit 1 while any item remains")
    .optionsGroup("On a branch, with no job:")
    .option("--branch", "check the branch even where the project has a job")
    .option("--base <ref>", "what it will be merged into (default: the pull request's target, or the default branch)")
    .option("--suite <command>", "the tests (default: from lc.jsonc, or the project's manifests)")
    .option("--approved <commit>", "count only the Lc-Waive trailers that this commit has; `none` counts none")
    .option(
      "--waive <[code:]file[::name]>",
      "an intended finding; with no code, a change to old tests or code like its test (repeatable)",
      repeated,
    )
    .option("--warn <code>", "make an error a warning, as an exception (repeatable)", repeated)
    .option("--checks <glob>", "more files that are checks and not source (repeatable)", repeated)
    .option("--setup <command>", "what to run in each scratch tree first")
    .option("--carry <glob>", "ignored files that scratch trees need (repeatable)", repeated)
    .option("--results <glob>", "JUnit XML or TAP files that the suite writes (repeatable)", repeated)
    .option("--timeout <seconds>", "the limit for each run (default: 1800)")
    .optionsGroup("On a plain ledger, as fold_ledger.py; on a job these can only tighten:")
    .addOption(modeFlag())
    .option("--ledger <file>", "default: audit/ledger.jsonl")
    .option("--verdicts <file>", "default: audit/verdicts.jsonl")
    .option("--decisions <file>", "default: audit/decisions.jsonl")
    .option("--scope <file>", "the frozen scope; /dev/null opts out in mode known")
    .option("--oracle-cmd <command>", "the check that has to pass")
    .option("--oracle-shell", "run --oracle-cmd and --scope-count-cmd through a shell")
    .option("--expect-scope-count <n>", "how many items the scope has to have")
    .option("--expect-scope-sha <sha256>", "the hash that the scope file has to have")
    .option("--scope-count-cmd <command>", "a command that counts the source")
    .option("--allow-blocked <n>", "how many items may be BLOCKED (default: 0)")
    .option("--require-agreement <k>", "repeats that a judgement needs")
    .option("--replay", "run the commands that are found inside the files")
    .option("--repo-root <folder>", "where citations resolve and replayed proofs run (default: .)")
    .option("--skip-citation-check", "do not resolve citations")
    .option("--claims <file>", "default: claims.jsonl beside the ledger")
    .option("--bulletin <file>", "default: bulletin.jsonl beside the ledger")
    .option("--messages <file>", "default: messages.jsonl beside the ledger")
    .option("--max-messages-per-agent <n>", "default: 8")
    .option("--no-board", "ignore the board")
    .option("--require-board", "fail where there is no board")
    .allowUnknownOption().allowExcessArguments()
    .action((first, { job, board, ...flags }) => {
      const named = job ?? (first?.startsWith("-") ? undefined : first);
      const stray = [...command.args, ...io.trailing].find((word) => word !== named);
      const usageError = stray === undefined ? undefined : strayError(stray, command);
      return runGate({ ...flags, job: named, noBoard: !board, usageError }, io);
    });
};
