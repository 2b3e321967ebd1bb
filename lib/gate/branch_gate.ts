import { join } from "node:path";
import { InputError } from "../errors.ts";
import { fold } from "../ledger/fold.ts";
import type { Ledger } from "../ledger/load.ts";
import { ledgerRow } from "../ledger/rows.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../limits.ts";
import { findCheckFiles } from "../proof/check_files.ts";
import { type CheckRun, observed } from "../proof/check_run.ts";
import { failedIds, holdsBut } from "../proof/failures.ts";
import { Lab } from "../proof/lab.ts";
import { Proof } from "../proof/proof.ts";
import { scratchAdvice } from "../proof/scratch_advice.ts";
import { withChecksOf } from "../proof/transplant.ts";
import { tryGit } from "../system/git.ts";
import { findRoot, stateFolderOf } from "../system/places.ts";
import { treeOfCommit } from "../tree/patches.ts";
import { commitOf } from "../tree/repository.ts";
import { Trees } from "../tree/trees.ts";
import { conclude } from "./conclude.ts";
import { failIfDodged } from "./dodging.ts";
import type { RunOptions } from "./flags.ts";
import type { Hearing } from "./hearing.ts";
import { askQuestionFour } from "./question_four.ts";
import { askQuestionOne } from "./question_one.ts";
import { askQuestionThree } from "./question_three.ts";
import type { GateResult } from "./result.ts";
import { Tally } from "./tally.ts";
import { waiversByFlag } from "./waivers.ts";

export interface BranchOptions extends RunOptions {
  /** The branch or commit that the work will be merged into. */
  base: string;
  suite: string;
  /** `FILE` or `FILE::TEST`: changes to old tests, or code like its test, that are intended. */
  waive?: string[];
  checks?: string[];
  setup?: string;
  carry?: string[];
  /** In seconds, for each run. */
  timeout?: number;
  cwd?: string;
}

/** The id of the one item that stands for the branch. */
const BRANCH = "diff";

async function mergeBase({ repository }: Trees, base: string): Promise<string> {
  if (!repository.git) throw new InputError("--base needs a git repository");
  const fetch = "Fetch it with its history; in a GitHub workflow, check out with fetch-depth: 0";
  const commit = await commitOf(repository, base);
  if (!commit) throw new InputError(`--base "${base}" names no commit here`, fetch);
  const { exit, stdout } = await tryGit(["merge-base", commit, "HEAD"], { cwd: repository.top });
  if (exit !== 0) throw new InputError(`--base "${base}" shares no history with HEAD`, fetch);
  return stdout.trim();
}

/** A branch as a ledger of one item, whose proof is the suite. */
function ledgerOf(claim: string, suite: string, changed: string[]): Ledger {
  const rows = [ledgerRow({ value: { id: BRANCH, claim }, location: "" })];
  const verdict = { value: { id: BRANCH, verdict: "PASS", proof_cmd: suite, fix: changed }, location: "" };
  return {
    scope: undefined,
    rows,
    ...fold(rows, [verdict]),
    decisions: [],
    board: undefined,
    metrics: [],
    notes: [],
    warnings: [],
  };
}

/** Question 2 for a branch. Gives the suite's run on the old source. */
async function askSuiteOnOldSource(
  hearing: Hearing,
  today: CheckRun,
  strict = false,
): Promise<CheckRun> {
  const { lab, frozen, checkFiles, tally } = hearing;
  const tree = await withChecksOf(lab.trees, checkFiles.today, lab.today, frozen);
  const old = await lab.runOne(tree, { command: today.command, label: "Question 2", cutOffBy: today });
  tally.sawProof(BRANCH, observed("today", today));
  tally.sawProof(BRANCH, observed("frozen", old));
  if (today.passed && await failIfDodged(hearing, { name: "suite" }, old, today)) return old;
  if (holdsBut(old, failedIds(today))) {
    const finding = {
      message: "The suite also passes on the old source, so no test shows what this branch changes",
      hint: "Add a test that fails without the change. For a refactor this is as it should be",
    };
    if (strict) tally.fail("suite-never-red", finding);
    else tally.warn("suite-never-red", finding);
    tally.remarks.push("never seen red");
  } else tally.basis.set(BRANCH, "red-green");
  return old;
}

/** The four questions on the work since the merge base, with no job and nothing written to the repository. */
export async function checkBranch(options: BranchOptions): Promise<GateResult> {
  const { base, suite, setup, carry = [], checks = [], waive = [], jobs, progress } = options;
  const { noOp } = new Proof(suite);
  if (noOp) {
    throw new InputError(`--suite \`${suite}\` proves nothing: ${noOp}`, "Give a command that can fail");
  }
  const root = findRoot(options.cwd);
  const state = stateFolderOf(join(root, ".git"));
  const trees = await Trees.open(root, state);
  const commit = await mergeBase(trees, base);
  const [frozen, { tree: today }] = await Promise.all([treeOfCommit(trees, commit), trees.snapshot()]);
  const checkFiles = await findCheckFiles(trees, [frozen, today], {
    globs: checks,
    jobCommands: [suite],
    proofs: [],
    deliverables: [],
  });
  const changed = (await trees.diff(frozen, today)).map(({ path }) => path).filter((path) =>
    !checkFiles.today.has(path)
  );
  const claim = `The changes since ${base}`;
  const tally = new Tally();
  const timeoutSeconds = options.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  await Lab.use(
    trees,
    { state, owner: root, today, setup, carry, timeoutSeconds, jobs, progress },
    async (lab) => {
      const advice = (run: CheckRun): string => scratchAdvice(lab.leftOut, run, "");
      const hearing = { lab, frozen, checkFiles, waivers: waiversByFlag(waive), tally, advice };
      const held = await askQuestionOne(hearing, { items: [], suite });
      if (!held?.suite) return;
      const red = await askSuiteOnOldSource(hearing, held.suite, options.strict);
      await askQuestionThree(hearing, held, true);
      await askQuestionFour(
        hearing,
        [{ id: BRANCH, claim: "", fix: changed, run: held.suite, red }],
        options,
      );
    },
  );
  // The branch is the one item, so whatever is found leaves it unfinished.
  for (const finding of tally.findings) finding.id = BRANCH;
  tally.remarks.push(`base ${commit.slice(0, 12)}`);
  return conclude({ mode: "done", ledger: ledgerOf(claim, suite, changed) }, tally, {
    headline: claim,
    ...options,
  });
}
