// This folder has a file for each command, with its help, its flags and its action.
import { InputError } from "../../lib/errors.ts";
import { listSome } from "../../lib/words.ts";
import { type AnyCommand, type Define, describe, Option, repeated } from "../command.ts";
import { runGate } from "../gate_run.ts";
import { carryFlag, checksFlag, denyFlag, jobFlag, jsonFlag, MODE_HELP, resultsFlag } from "../shared_flags.ts";

/** Its choices are set for the help and completions alone; `.choices()` would refuse a bad one too early. */
function modeFlag(): Option<"--mode <mode>"> {
  const flag = new Option("--mode <mode>", MODE_HELP);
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
  describe(command, {
    examples: [
      "lc gate",
      'lc gate --branch --base develop --suite "npm test" --out gate.md',
      "lc gate --seal 3fa9c2d41b7e --strict --out gate.sarif",
      'lc gate --mode done --scope audit/scope.jsonl --expect-scope-count 42 --oracle-cmd "make test"',
    ],
    summary: "Decide whether a job or a branch is really finished",
    details: "It checks the project's job, or the current branch if there is no job. In a scratch copy of the " +
      "project, it asks whether the tests pass, whether they fail on the code before the work, whether the old " +
      "tests still pass as they were, and whether the code is overfitted to its tests. The last line gives the " +
      "verdict, and counts the exceptions: what the gate took on trust. The exit code is 0 for a pass, 1 for a " +
      "failure and 2 for bad input. `lc explain CODE` explains a finding.",
  })
    .argument("[job]", "the same as --job")
    .addOption(jobFlag())
    .addOption(jsonFlag())
    .option("--seal <hash>", "fail unless the job has the seal that `lc init` printed, or has only grown since")
    .option("--strict", "fail on any exception, such as a waiver or a blocked item")
    .addOption(denyFlag())
    .option("--deep", "also run mutation testing on the changed lines that each proof runs")
    .option("--deep-budget <n>", "how many mutants to try for each item; implies --deep (default: 12)")
    .option("--jobs <n>", "how many proofs to run side by side (default: 1, since tests may share ports)")
    .option("--fresh", "run everything again, and reuse no run of an earlier gate; --seal implies it")
    .option(
      "--out <file>",
      "write a report in the format of its extension: .md, .html, .json, .sarif or .xml for JUnit (repeatable)",
      repeated,
    )
    .option("--headline <text>", "your own first line for the report")
    .option(
      "--group-by <field>",
      "the field of the items by which the report counts them (default: epic, else section)",
    )
    .option("--verdict-vocab <good,mid,bad>", "three words of your own for the report's verdict")
    .option("--remaining", "run no check; list the open items, and exit 1 if there are any")
    .optionsGroup("On a branch, with no job:")
    .option("--branch", "check the branch even where the project has a job")
    .option(
      "--base <ref>",
      "what the branch will be merged into (default: the pull request's target, or the default branch). " +
        "On the default branch only uncommitted work is checked, and HEAD^ adds the last commit",
    )
    .option(
      "--suite <command>",
      "the project's test command (default: from lc.jsonc, or found from files such as package.json). " +
        "If the repository's root has no such file, it runs in the package that you are in, and so does --setup",
    )
    .option("--approved <commit>", "accept only the Lc-Waive lines in this commit's history; `none` accepts none")
    .option(
      "--waive <[code:]file[::name]>",
      "accept a finding in one file or test, for this run. With no code, it accepts changed old tests and code " +
        "that looks overfitted (repeatable)",
      repeated,
    )
    .option(
      "--warn <code>",
      "treat an error with this code as a warning, and count it as an exception (repeatable)",
      repeated,
    )
    .addOption(checksFlag())
    .option("--setup <command>", "a command to run first in the scratch tree, such as a build")
    .addOption(carryFlag())
    .addOption(resultsFlag())
    .option("--timeout <seconds>", "the time limit for each run of the suite (default: 1800)")
    .optionsGroup(
      "On a plain ledger of JSONL files, as for fold_ledger.py (on a job, these can only make it stricter):",
    )
    .addOption(modeFlag())
    .option("--ledger <file>", "the items (default: audit/ledger.jsonl)")
    .option("--verdicts <file>", "their verdicts (default: audit/verdicts.jsonl)")
    .option("--decisions <file>", "the decisions (default: audit/decisions.jsonl)")
    .option("--scope <file>", "the frozen list of {id, claim} rows; in mode known, /dev/null does without one")
    .option("--oracle-cmd <command>", "the check of the whole job; mode done needs it")
    .option("--oracle-shell", "run --oracle-cmd and --scope-count-cmd through a shell")
    .option(
      "--expect-scope-count <n>",
      "how many items the scope has to have; mode done needs this or --scope-count-cmd",
    )
    .option("--expect-scope-sha <sha256>", "the hash that the scope file has to have")
    .option("--scope-count-cmd <command>", "a command that prints how many items the scope has to have")
    .option("--allow-blocked <n>", "how many items may be BLOCKED (default: 0)")
    .option("--require-agreement <k>", "how many repeats of a question have to agree on an item that needs judgement")
    .option("--replay", "also run the commands that the files hold; read them first")
    .option("--repo-root <folder>", "where cited paths start, and where --replay runs (default: .)")
    .option("--skip-citation-check", "do not check that cited files and lines exist")
    .option("--claims <file>", "who holds which item (default: claims.jsonl beside the ledger)")
    .option("--bulletin <file>", "the workers' shared facts (default: bulletin.jsonl beside the ledger)")
    .option("--messages <file>", "the workers' messages (default: messages.jsonl beside the ledger)")
    .option("--max-messages-per-agent <n>", "how many messages one worker may send (default: 8)")
    .option("--no-board", "ignore those three files, the board")
    .option("--require-board", "fail if there is no board")
    .allowUnknownOption().allowExcessArguments()
    .action((first, { job, board, ...flags }) => {
      const named = job ?? (first?.startsWith("-") ? undefined : first);
      const stray = [...command.args, ...io.trailing].find((word) => word !== named);
      const usageError = stray === undefined ? undefined : strayError(stray, command);
      return runGate({ ...flags, job: named, noBoard: !board, usageError }, io);
    });
};
