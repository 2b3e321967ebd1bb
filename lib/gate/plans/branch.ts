import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../limits.ts";
import { findCheckFiles } from "../../proof/check_files.ts";
import { Proof } from "../../proof/proof.ts";
import { checkResultGlobs } from "../../proof/result_files.ts";
import { scratchAdvice } from "../../proof/scratch_advice.ts";
import { TreeRunner } from "../../proof/tree_runner.ts";
import type { Conclusion } from "../../result.ts";
import { tryGit } from "../../system/git.ts";
import { findRoot, stateFolderOf } from "../../system/places.ts";
import { treeOfCommit } from "../../tree/patches.ts";
import { commitOf } from "../../tree/repository.ts";
import { Trees } from "../../tree/trees.ts";
import { deniedCodes, readWaiveFlag, waivableCodes } from "../codes.ts";
import { conclude, type Outline } from "../conclude.ts";
import { type CommonOptions, keepingFor, mutantsPerItem } from "../options.ts";
import { runStages } from "../pipeline.ts";
import type { ScratchPlan } from "../plan.ts";
import { editedInstructions } from "../stages/edited_instructions.ts";
import { noExceptions, unusedWaivers } from "../stages/exceptions.ts";
import { waiversByFlag } from "../waivers.ts";
import { QUESTIONS } from "./questions.ts";

export interface BranchOptions extends CommonOptions {
  /** The branch or commit that the work will be merged into. */
  base: string;
  suite: string;
  /** `[CODE:]FILE[::NAME]`. With no code, it waives changes to old tests and code that is like its test. */
  waive?: string[];
  /** Errors that count as warnings. Each one found is an exception. */
  warn?: string[];
  checks?: string[];
  setup?: string;
  carry?: string[];
  /** Globs of the JUnit XML or TAP files that the suite writes. */
  results?: string[];
  /** In seconds, for each run. */
  timeout?: number;
  cwd?: string;
}

/** The id of the one item that stands for the branch. */
const BRANCH = "diff";

const STAGES = [...QUESTIONS, editedInstructions, unusedWaivers, noExceptions];

async function mergeBase({ repository }: Trees, base: string): Promise<string> {
  if (!repository.git) throw new InputError("--base needs a git repository");
  const fetch = "Fetch it with its history; in a GitHub workflow, check out with fetch-depth: 0";
  const commit = await commitOf(repository, base);
  if (!commit) throw new InputError(`--base "${base}" names no commit here`, fetch);
  const { exit, stdout } = await tryGit(["merge-base", commit, "HEAD"], { cwd: repository.top });
  if (exit !== 0) throw new InputError(`--base "${base}" shares no history with HEAD`, fetch);
  return stdout.trim();
}

function branchOutline(claim: string, proof: string, fix: string[], commit: string): Outline {
  return {
    mode: "done",
    groupBy: "section",
    items: [{
      id: BRANCH,
      claim,
      group: "",
      verdict: "PASS",
      finished: true,
      proof,
      evidence: [],
      fix,
      docSaysDone: false,
      runs: [],
    }],
    wholeItem: BRANCH,
    decisions: [],
    metrics: [],
    notes: [],
    remarks: [`base ${commit.slice(0, 12)}`],
  };
}

/** The gate on the work since the merge base, with no job and nothing written to the repository. */
export async function checkBranch(options: BranchOptions): Promise<Conclusion> {
  const { suite, setup, carry = [], results, checks = [], waive = [], strict, jobs, progress } = options;
  const { noOp } = new Proof(suite);
  if (noOp) throw new InputError(`--suite \`${suite}\` proves nothing: ${noOp}`, "Give a command that can fail");
  checkResultGlobs(results);
  const policy = {
    waivers: waiversByFlag(waive.map(readWaiveFlag)),
    deny: [...deniedCodes(options.deny), ...strict ? ["suite-never-red"] : []],
    warn: waivableCodes("--warn", options.warn),
  };
  const root = findRoot(options.cwd);
  const state = stateFolderOf(join(root, ".git"));
  const trees = await Trees.open(root, state);
  const commit = await mergeBase(trees, options.base);
  const [base, { tree: head }] = await Promise.all([treeOfCommit(trees, commit), trees.snapshot()]);
  const checkFiles = await findCheckFiles(trees, [base, head], {
    globs: checks,
    jobCommands: [suite],
    proofs: [],
    deliverables: [],
  });
  const fix = (await trees.diff(base, head)).map(({ path }) => path).filter((path) => !checkFiles.head.has(path));
  const timeoutSeconds = options.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const outcome = await TreeRunner.use(trees, {
    state,
    owner: root,
    head,
    setup,
    carry,
    results,
    timeoutSeconds,
    jobs,
    progress,
    keeping: keepingFor(options),
  }, (runner) => {
    const plan: ScratchPlan & { strict?: boolean } = {
      ...policy,
      mode: "done",
      hasContract: false,
      proofs: [],
      suite,
      suiteProves: { id: BRANCH, claim: "", fix },
      scratch: { runner, base, head, checkFiles, advice: (run) => scratchAdvice(runner.leftOut, run, "") },
      runOnHead: (probes) => runner.run(head, probes),
      mutantsPerItem: mutantsPerItem(options),
      strict,
      progress,
    };
    return runStages(plan, STAGES);
  });
  const claim = `The changes since ${options.base}`;
  return conclude(branchOutline(claim, suite, fix, commit), outcome, {
    ...options,
    headline: options.headline ?? claim,
  });
}
