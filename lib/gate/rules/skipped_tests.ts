import { type CheckRun, detailOf, hasSummary } from "../../proof/check_run.ts";
import { fixedCount, howTestsWereAvoided, skippedSince, testNames, WAYS_TO_AVOID_TESTS } from "../../proof/failures.ts";
import { count, listSome } from "../../words.ts";
import type { PlannedProof } from "../plan.ts";
import type { GateDraft, GateRule, GateRuleInfo } from "../rule.ts";

/** A proof, the oracle or the suite, which holds on head. */
export interface HeldCheck {
  role: "proof" | "oracle" | "suite";
  /** Those of a proof's item. */
  id?: string;
  proof?: PlannedProof;
  run: CheckRun;
  /** It goes through a wrapper that prints its runner's summary only when a test fails. */
  printsOnlyFailures?: boolean;
}

export interface ComparedCheck extends HeldCheck {
  /** Its run on base with head's checks, where there is a base to run it on. */
  onBase?: CheckRun;
}

export interface TestsRanSeen {
  checks: ComparedCheck[];
  /** The source files that changed, the likeliest to change which tests run first. */
  changedSource: string[];
  /** Those of them that raise a skip more often than before. */
  raisingSkips: string[];
}

export const TESTS_DODGED: GateRuleInfo = {
  code: "tests-dodged",
  severity: "error",
  summary: "A check passes by running its tests, and not by skipping them",
  why: "A command also exits with 0 when its test is skipped or filtered out, or when the code ends the process " +
    "early. So the tests that failed before the work have to be among the passes now, and a check that printed a " +
    "test summary then has to print one now. If a wrapper hides the summary, name the runner's JUnit XML or TAP " +
    "files with --results. With a runner that `lc` does not know, only the exit code is seen",
  waivedBy: ["code", "path"],
};

const LEAD = "If it is not meant to run, waive it";
const NO_SUMMARY_HINT = "Make the test run and pass. If a wrapper hides the summary of a run that passes, " +
  "have the runner write JUnit XML or TAP, and name those files with --results";
const QUESTION = "Is it intended that this test does not run?";

export function skipFinding(
  { role, id, proof, run, onBase }: ComparedCheck,
  how: keyof typeof WAYS_TO_AVOID_TESTS,
): GateDraft {
  const skipped = onBase ? skippedSince(onBase, run) : [];
  return {
    id,
    message: `The ${role} ${WAYS_TO_AVOID_TESTS[how]}${skipped.length > 0 ? `: ${testNames(skipped)}` : ""}`,
    detail: detailOf(run, skipped),
    hint: how === "no-summary" ? NO_SUMMARY_HINT : "Make the test run and pass",
    location: proof?.location,
    places: [{ item: id ?? role }],
    offer: { lead: LEAD, question: QUESTION, targets: [id ?? role] },
  };
}

/** What is wrong with a run that shows no skip of a red test, and the source files that may be why. */
function suspectSource(run: CheckRun, onBase: CheckRun, seen: TestsRanSeen): [problem: string, paths: string[]] {
  const mended = fixedCount(onBase, run);
  const due = onBase.report.passed + mended;
  return mended > 0 && run.report.passed < due
    ? [`passes ${count(run.report.passed, "test")}, but ran ${due} on the code before the work`, seen.changedSource]
    : ["skips a test, and the new code itself raises a skip", run.report.skipped > 0 ? seen.raisingSkips : []];
}

/** How a check passes without passing, where its runs show that for sure. */
export function howTestsWereSkipped(
  { proof, run, onBase, printsOnlyFailures }: ComparedCheck,
): keyof typeof WAYS_TO_AVOID_TESTS | undefined {
  if (printsOnlyFailures && !onBase?.report.isFromFiles) return undefined;
  if (!hasSummary(run) && (proof?.red?.summary || proof?.green?.summary)) return "no-summary";
  return onBase && run.passed ? howTestsWereAvoided(onBase, run) : undefined;
}

export const testsDodged: GateRule<TestsRanSeen> = {
  ...TESTS_DODGED,
  *check(seen) {
    for (const check of seen.checks) {
      const { role, id, run, onBase } = check;
      const how = howTestsWereSkipped(check);
      if (how) yield skipFinding(check, how);
      if (how || !onBase || !run.passed || check.printsOnlyFailures) continue;
      const [problem, paths] = suspectSource(run, onBase, seen);
      if (paths.length === 0) continue;
      yield {
        id,
        message: `The ${role} ${problem}: see ${listSome(paths)}`,
        detail: detailOf(run),
        hint: "Make the test run and pass",
        location: paths[0],
        places: paths.map((path) => ({ path })),
        offer: { lead: LEAD, question: QUESTION, targets: paths.slice(0, 1), anyCode: true },
      };
    }
  },
};
