import { type ChangeKind, changeKindOf } from "../../branch/change_kind.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../limits.ts";
import { findCheckFiles } from "../../proof/check_files.ts";
import { checkResultGlobs } from "../../proof/result_files.ts";
import { scratchAdvice } from "../../proof/scratch_advice.ts";
import { TreeRunner } from "../../proof/tree_runner.ts";
import type { Conclusion } from "../../result.ts";
import type { Boxes } from "../../ticks/find_boxes.ts";
import { deniedCodes, waivableCodes } from "../codes.ts";
import { keepingFor, mutantsPerItem } from "../options.ts";
import { runStages } from "../pipeline.ts";
import type { Scratch, ScratchPlan } from "../plan.ts";
import type { Stage } from "../stage.ts";
import { editedInstructions } from "../stages/edited_instructions.ts";
import { claimsMatch } from "../stages/evidence.ts";
import { noExceptions, unusedWaivers } from "../stages/exceptions.ts";
import { flakyOnHead } from "../stages/flaky.ts";
import { loosenedSettings } from "../stages/loosened_settings.ts";
import { passesNow } from "../stages/passes_now.ts";
import { setup } from "../stages/scratch_ready.ts";
import { findTicks, tickedBoxes } from "../stages/ticks.ts";
import { loosenedChecks } from "../stages/weakened_checks.ts";
import { concludeBranch, editedAssertions } from "./branch_result.ts";
import { type BranchOptions, type BranchTerms, branchTerms } from "./branch_terms.ts";
import { branchWaivers } from "./branch_waivers.ts";
import { QUESTIONS } from "./questions.ts";

export type { BranchOptions };

type BranchPlan = ScratchPlan & Pick<BranchTerms, "settings"> & { boxes?: Boxes; strict?: boolean };

/** The id of the one item that stands for the branch. */
const BRANCH = "diff";

function stagesFor(kind: ChangeKind, ticksBoxes: boolean): Stage<BranchPlan>[] {
  const questions = kind === "neither" ? [setup, passesNow, flakyOnHead, loosenedChecks] : QUESTIONS;
  return [
    ...questions.filter((stage) => !ticksBoxes || stage !== claimsMatch),
    tickedBoxes,
    loosenedSettings,
    editedInstructions,
    editedAssertions,
    unusedWaivers,
    noExceptions,
  ];
}

/** The gate on the work since the merge base, with no job and nothing written to the repository. */
export async function checkBranch(options: BranchOptions): Promise<Conclusion> {
  const { strict, jobs, progress } = options;
  checkResultGlobs(options.results);
  const terms = await branchTerms(options);
  const { root, state, trees, base, head, settings, inForce } = terms;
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
  const change = { id: BRANCH, claim: "", fix, kind, changesNoCode: kind !== "code" };
  const keeping = keepingFor(options);
  const scratchOptions = { keeping, state, owner: root, head, setup, carry, results, timeoutSeconds, jobs, progress };
  const outcome = await TreeRunner.use(trees, scratchOptions, async (runner) => {
    const scratch: Scratch = {
      runner,
      base,
      head,
      checkFiles,
      advice: (run) => scratchAdvice(runner.leftOut, run, ""),
    };
    const boxes = await findTicks(scratch);
    const plan: BranchPlan = {
      ...policy,
      mode: "done",
      hasContract: false,
      proofs: [],
      suite,
      suiteProves: change,
      suiteOnce: kind === "neither",
      // A suite that --suite names passed without this in the first release, and so has to go on passing.
      suiteMustLoad: options.suite === undefined,
      settings,
      boxes,
      scratch,
      runOnHead: (probes) => runner.run(head, probes),
      mutantsPerItem: mutantsPerItem(options),
      strict,
      progress,
    };
    return runStages(plan, stagesFor(kind, boxes !== undefined));
  });
  return concludeBranch(terms, change, outcome, options);
}
