import type { Mode } from "../../ledger/rows.ts";
import { type CheckRun, couldNotStart, detailOf, hasSummary, howItFailed } from "../../proof/check_run.ts";
import { failedTests, holdsBut, testNames } from "../../proof/failures.ts";
import { shellQuote } from "../../shell.ts";
import { shorten } from "../../words.ts";
import type { Baseline, PlannedProof } from "../plan.ts";
import type { GateRule, GateRuleInfo } from "../rule.ts";
import { dodged, TESTS_DODGED } from "./skipped_tests.ts";

export interface HeadRun {
  run: CheckRun;
  /** Where it ran in the scratch tree, what it may have missed there. */
  advice?: string;
}

export interface ProofRun extends HeadRun {
  proof: PlannedProof;
  /** The very files on which it passed for the user fail it in the scratch tree. */
  failsOnlyInScratch?: boolean;
}

export interface HeadSeen {
  mode: Mode;
  hasContract: boolean;
  proofs: ProofRun[];
  oracle?: HeadRun;
  suite?: HeadRun & { baseline: Baseline };
}

/** Whether a proof gave what its verdict says. */
export function agrees({ proof, run }: ProofRun): boolean {
  return proof.verdict === "PASS" ? run.passed : !run.passed && !run.timedOut && !couldNotStart(run) && !run.blind;
}

/** The suite may keep failing where it failed on base. */
export function suiteState({ run, baseline }: HeadRun & { baseline: Baseline }): "holds" | "dodged" | "fails" {
  if (!holdsBut(run, baseline.failed)) return "fails";
  return baseline.summary && !hasSummary(run) ? "dodged" : "holds";
}

/** The failed tests that a finding on a proof reports already. */
function reported({ mode, proofs }: HeadSeen): string[] {
  return mode === "done" ? proofs.flatMap(({ run }) => failedTests(run).map(({ id }) => id)) : [];
}

/** Nobody has tried a branch's suite before, as `lc init` does a job's. */
const BROKEN_ON_BASE = "It fails on base too, so the cause may not be this branch. " +
  "Fix that failure here or on base, install the project's dependencies, or name another command with `--suite <command>`";

const orInYourTree = ({ advice }: HeadRun): string => advice ? `. If it passes in your tree: ${advice}` : "";

export const oracleFailed: GateRule<HeadSeen> = {
  code: "oracle-failed",
  severity: "error",
  summary: "Question 1: the oracle passes today",
  why: "It is the check that only the finished work turns green",
  *check(seen) {
    const { oracle } = seen;
    if (!oracle || holdsBut(oracle.run, new Set(reported(seen)))) return;
    yield {
      message: `The oracle \`${shorten(oracle.run.command)}\` ${howItFailed(oracle.run)}`,
      detail: detailOf(oracle.run),
      hint: `Finish the work until it passes${orInYourTree(oracle)}`,
    };
  },
};

/** It is given why the oracle cannot fail, where that is so. */
export const noOpOracle: GateRule<{ noOp?: string }> = {
  code: "no-op-oracle",
  severity: "warning",
  summary: "The oracle of a plain ledger is able to fail",
  why: "Otherwise the gate has run nothing that depends on the work",
  *check({ noOp }) {
    if (noOp) yield { message: `The oracle proves nothing: ${noOp}`, hint: "Give --oracle-cmd a check that can fail" };
  },
};

export const PROOF_FAILED: GateRuleInfo = {
  code: "proof-failed",
  severity: "error",
  summary: "Question 1: each proof passes today, with at least one test passed and none failed",
  why: "A record says that it passed once. A later edit can break it, and a row written by hand may never have run",
};

export const PASSES_NOW_RULES: GateRule<HeadSeen>[] = [
  {
    ...PROOF_FAILED,
    *check({ mode, hasContract, proofs }) {
      for (const seen of mode === "done" ? proofs : []) {
        const { proof: { id, location }, run } = seen;
        if (agrees(seen) || seen.failsOnlyInScratch) continue;
        const next = hasContract ? `lc green ${shellQuote(id)}` : undefined;
        yield {
          id,
          message: `The proof \`${shorten(run.command)}\` ${howItFailed(run)}`,
          detail: detailOf(run),
          hint: next ? `Run \`${next}\` once it is mended${orInYourTree(seen)}` : "Mend the work, or the verdict",
          next,
          location,
        };
      }
    },
  },
  {
    code: "fails-in-scratch",
    severity: "error",
    summary: "Question 1: a proof that passed in your tree passes on the same files in the scratch tree",
    why: "Otherwise it needs something that git ignores, and nobody who clones the work will have that",
    *check({ proofs }) {
      for (const { proof: { id, location }, run, advice, failsOnlyInScratch } of proofs) {
        if (!failsOnlyInScratch) continue;
        const message = `The proof \`${shorten(run.command)}\` passed in your tree, ` +
          `and on the same files in the scratch tree it ${howItFailed(run)}`;
        yield { id, message, detail: detailOf(run), hint: `Note that ${advice}`, location };
      }
    },
  },
  {
    code: "verdict-disagrees",
    severity: "error",
    summary: "In mode known, each proof still gives its verdict",
    why: "A verdict that its own command contradicts is stale or was edited",
    *check({ mode, proofs }) {
      for (
        const { proof: { id, verdict, location }, run } of mode === "known"
          ? proofs.filter((seen) => !agrees(seen))
          : []
      ) {
        const result = run.passed ? "passes" : howItFailed(run);
        yield {
          id,
          message: `The verdict is ${verdict}, and its proof \`${shorten(run.command)}\` ${result}`,
          detail: detailOf(run),
          hint: "Check the item again, and record the verdict that its proof gives",
          location,
        };
      }
    },
  },
  oracleFailed,
  {
    code: "suite-failed",
    severity: "error",
    summary: "Question 1: the suite passes today, but for tests that already failed at the freeze",
    why: "Finished items are no use beside something that the job broke",
    *check(seen) {
      if (!seen.suite) return;
      const { run, baseline, advice } = seen.suite;
      if (holdsBut(run, new Set([...baseline.failed, ...reported(seen)]))) return;
      const broken = failedTests(run).filter(({ id }) => !baseline.failed.has(id));
      const result = broken.length > 0 ? `fails in ${testNames(broken)}` : howItFailed(run);
      const failedBefore = !seen.hasContract &&
        (baseline.isBroken || (baseline.failsOutsideTests && broken.length === 0));
      yield {
        message: `The suite \`${shorten(run.command)}\` ${result}${
          failedBefore ? ", and it already failed before this branch" : ""
        }`,
        detail: detailOf(run, broken),
        hint: (failedBefore ? BROKEN_ON_BASE : "Mend what broke") +
          (advice ? orInYourTree(seen.suite) : "."),
      };
    },
  },
  {
    ...TESTS_DODGED,
    *check({ suite }) {
      if (suite && suiteState(suite) === "dodged") yield dodged({ role: "suite", run: suite.run }, "no-summary");
    },
  },
];
