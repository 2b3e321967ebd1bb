import { type ChangeKind, changeKindOf } from "../../branch/change_kind.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../limits.ts";
import { findCheckFiles } from "../../proof/check_files.ts";
import { checkResultGlobs } from "../../proof/result_files.ts";
import { scratchAdvice } from "../../proof/scratch_advice.ts";
import { TreeRunner } from "../../proof/tree_runner.ts";
import type { Conclusion } from "../../result.ts";
import { deniedCodes, waivableCodes } from "../codes.ts";
import { conclude, type Outline } from "../conclude.ts";
import { keepingFor, mutantsPerItem } from "../options.ts";
import { runStages } from "../pipeline.ts";
import type { Claim, ScratchPlan } from "../plan.ts";
import type { Stage } from "../stage.ts";
import { editedInstructions } from "../stages/edited_instructions.ts";
import { noExceptions, unusedWaivers } from "../stages/exceptions.ts";
import { flakyOnHead } from "../stages/flaky.ts";
import { loosenedSettings } from "../stages/loosened_settings.ts";
import { passesNow } from "../stages/passes_now.ts";
import { setup } from "../stages/scratch_ready.ts";
import { loosenedChecks } from "../stages/weakened_checks.ts";
import { type BranchOptions, type BranchTerms, branchTerms } from "./branch_terms.ts";
import { branchWaivers } from "./branch_waivers.ts";
import { QUESTIONS } from "./questions.ts";

export type { BranchOptions };

type BranchPlan = ScratchPlan & Pick<BranchTerms, "settings"> & { strict?: boolean };

/** The id of the one item that stands for the branch. */
const BRANCH = "diff";

const REMARKS: Record<ChangeKind, string[]> = {
  code: [],
  tests: ["no code changed"],
  neither: ["no code or tests changed"],
};

function stagesFor(kind: ChangeKind): Stage<BranchPlan>[] {
  const questions = kind === "neither" ? [setup, passesNow, flakyOnHead, loosenedChecks] : QUESTIONS;
  return [...questions, loosenedSettings, editedInstructions, unusedWaivers, noExceptions];
}

function branchOutline({ id, claim, fix }: Claim, proof: string, remarks: string[]): Outline {
  return {
    mode: "done",
    groupBy: "section",
    items: [
      { id, claim, group: "", verdict: "PASS", finished: true, proof, evidence: [], fix, docSaysDone: false, runs: [] },
    ],
    wholeItem: id,
    decisions: [],
    metrics: [],
    notes: [],
    remarks,
  };
}

/** The gate on the work since the merge base, with no job and nothing written to the repository. */
export async function checkBranch(options: BranchOptions): Promise<Conclusion> {
  const { strict, jobs, progress } = options;
  checkResultGlobs(options.results);
  const terms = await branchTerms(options);
  const { root, state, trees, target, base, head, settings, inForce } = terms;
  const { suite, setup, carry = [], results, checks = [], timeout: timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = inForce;
  const policy = {
    waivers: await branchWaivers(terms, options),
    deny: [...deniedCodes(inForce.deny), ...strict ? ["suite-never-red"] : []],
    warn: waivableCodes("--warn", inForce.warn),
  };
  const checkFiles = await findCheckFiles(trees, [base, head], {
    globs: checks,
    jobCommands: [suite],
    proofs: [],
    deliverables: [],
  });
  const fix = (await trees.diff(base, head)).map(({ path }) => path).filter((path) => !checkFiles.head.has(path));
  const kind = await changeKindOf(trees, checkFiles, base, head);
  const keeping = keepingFor(options);
  const scratchOptions = { keeping, state, owner: root, head, setup, carry, results, timeoutSeconds, jobs, progress };
  const outcome = await TreeRunner.use(trees, scratchOptions, (runner) => {
    const plan: BranchPlan = {
      ...policy,
      mode: "done",
      hasContract: false,
      proofs: [],
      suite,
      suiteProves: { id: BRANCH, claim: "", fix, changesNoCode: kind !== "code" },
      suiteOnce: kind === "neither",
      settings,
      scratch: { runner, base, head, checkFiles, advice: (run) => scratchAdvice(runner.leftOut, run, "") },
      runOnHead: (probes) => runner.run(head, probes),
      mutantsPerItem: mutantsPerItem(options),
      strict,
      progress,
    };
    return runStages(plan, stagesFor(kind));
  });
  const claim = `The changes since ${target.name}`;
  const remarks = [...REMARKS[kind], `base ${target.commit.slice(0, 12)}`];
  return conclude(branchOutline({ id: BRANCH, claim, fix }, suite, remarks), outcome, {
    ...options,
    headline: options.headline ?? claim,
  });
}
