import type { Mode } from "../../ledger/rows.ts";
import { type CheckRun, couldNotStart, detailOf, hasSummary, howItFailed } from "../../proof/check_run.ts";
import { failedTests, holdsBut, testNames } from "../../proof/failures.ts";
import { shellQuote } from "../../shell.ts";
import { shorten } from "../../words.ts";
import type { PlannedProof, SuiteBaseline } from "../plan.ts";
import type { GateRule, GateRuleInfo } from "../rule.ts";
import { skipFinding, TESTS_DODGED } from "./skipped_tests.ts";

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
  suite?: HeadRun & { baseline: SuiteBaseline };
}

/** Whether a proof gave what its verdict says. */
export function agrees({ proof, run }: ProofRun): boolean {
  return proof.verdict === "PASS" ? run.passed : !run.passed && !run.timedOut && !couldNotStart(run) && !run.blind;
}

/** The suite may keep failing where it failed on base. */
export function suiteState({ run, baseline }: HeadRun & { baseline: SuiteBaseline }): "holds" | "no-summary" | "fails" {
  if (!holdsBut(run, baseline.failed)) return "fails";
  return baseline.summary && !hasSummary(run) ? "no-summary" : "holds";
}

/** The failed tests that a finding on a proof reports already. */
function reported({ mode, proofs }: HeadSeen): string[] {
  return mode === "done" ? proofs.flatMap(({ run }) => failedTests(run).map(({ id }) => id)) : [];
}

/** Nobody has tried a branch's suite before, as `lc init` does a job's. */
const BROKEN_ON_BASE = "It fails on base too, so the cause may not be this branch, unless it changes a dependency. " +
  "Fix that failure, install the project's dependencies, or name another command with `--suite <command>`";

export const orInYourTree = ({ advice }: HeadRun): string => advice ? `. If it passes in your tree: ${advice}` : "";

export const oracleFailed: GateRule<HeadSeen> = {
  code: "oracle-failed",
  severity: "error",
  summary: "The oracle passes on the code as it is now",
  why: "The oracle is the check of the whole job, which only the finished work makes pass. It is not run while an " +
    "item is open",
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
  why: "A command such as `true`, or one that ends in `|| true`, passes whatever was done, so the gate has checked " +
    "nothing",
  *check({ noOp }) {
    if (noOp) yield { message: `The oracle proves nothing: ${noOp}`, hint: "Give --oracle-cmd a check that can fail" };
  },
};

export const PROOF_FAILED: GateRuleInfo = {
  code: "proof-failed",
  severity: "error",
  summary: "Each item's proof passes on the code as it is now",
  why: "The records say only that it passed once, and later work can break it. To pass, a command has to exit with " +
    "0, and if it prints a test summary, that has to show at least one pass and no failure. A search such as `! " +
    "grep -rq old src` does not pass where its path is misspelt, its pattern is invalid or its program is missing. " +
    "The command of an attested item has to pass too",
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
          hint: next
            ? `Fix what broke, then run \`${next}\`${orInYourTree(seen)}`
            : "Fix the work, or correct the verdict",
          next,
          location,
        };
      }
    },
  },
  {
    code: "fails-in-scratch",
    severity: "error",
    summary: "A proof that passed in your tree also passes in the gate's copy of the same files",
    why: "If it fails only there, it needs something that nobody who clones the work will have. The copy, called " +
      "the scratch tree, holds all that git tracks or does not ignore, along with dependency folders and files such " +
      "as .env. Bring another ignored file along with --carry, and build what is missing with --setup. A proof that " +
      "needs state outside the project, such as a database, needs `lc init --in-place`",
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
    summary: "In an audit, each check still gives the verdict that was recorded",
    why: "A verdict that its own command contradicts is out of date, or was edited. A PASS needs a command that " +
      "passes. A FAIL or PARTIAL needs one that starts, ends in time and fails",
    *check({ mode, proofs }) {
      for (
        const { proof: { id, verdict, location }, run } of mode === "known"
          ? proofs.filter((seen) => !agrees(seen))
          : []
      ) {
        const result = run.passed ? "passes" : howItFailed(run);
        yield {
          id,
          message: `The verdict is ${verdict}, but its proof \`${shorten(run.command)}\` ${result}`,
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
    summary: "The suite passes on the code as it is now, except for tests that already failed before the work",
    why: "Work that breaks something else is not finished. A test that failed before the work too counts as an " +
      "exception, and does not fail the gate. In a job, the suite is not run while an item is open",
    *check(seen) {
      if (!seen.suite) return;
      const { run, baseline } = seen.suite;
      if (holdsBut(run, new Set([...baseline.failed, ...reported(seen)]))) return;
      const broken = failedTests(run).filter(({ id }) => !baseline.failed.has(id));
      const result = broken.length > 0 ? `fails in ${testNames(broken)}` : howItFailed(run);
      const failsOnBase = !seen.hasContract &&
        (baseline.isBroken || (baseline.failsOutsideTests && broken.length === 0));
      yield {
        message: `The suite \`${shorten(run.command)}\` ${result}${
          failsOnBase ? ", and it also fails on base with the dependencies that are installed now" : ""
        }`,
        detail: detailOf(run, broken),
        hint: (failsOnBase ? BROKEN_ON_BASE : "Fix what broke") + orInYourTree(seen.suite),
      };
    },
  },
  {
    ...TESTS_DODGED,
    *check({ suite }) {
      if (suite && suiteState(suite) === "no-summary") {
        yield skipFinding({ role: "suite", run: suite.run }, "no-summary");
      }
    },
  },
];
