import type { CheckRun } from "./check_run.ts";
import { failedIds, failedTests, failuresAreNamed, fixedCount, namedAs } from "./failures.ts";
import type { TestCase } from "../runners/test_report.ts";

/** What the same checks passed before, and do not pass now. */
export interface Regressions {
  tests: TestCase[];
  /** How many more passes are gone, of tests that the runner does not name. */
  unnamed: number;
  /** The run now fails in some way that `tests` does not account for. */
  unexplained: boolean;
}

export function hasNoRegression({ tests, unnamed, unexplained }: Regressions): boolean {
  return tests.length === 0 && unnamed === 0 && !unexplained;
}

/** Compares two runs of one command. `passesDue` is given where some tests are waived. */
export function regressionsBetween(
  before: CheckRun,
  after: CheckRun,
  passesDue = before.report.passed + fixedCount(before, after),
): Regressions {
  const failedBefore = failedIds(before);
  const renamed = namedAs(before, after);
  const now = new Map(renamed.report.tests.map(({ id, status }) => [id, status]));
  const broken = failedTests(renamed).filter(({ id }) => !failedBefore.has(id));
  const passedBefore = before.report.tests.filter(({ status }) => status === "passed");
  // Absence says nothing where passes are not listed, or where a failure kept later tests from running.
  const listsAll = after.passed && after.report.tests.some(({ status }) => status === "passed");
  const vanished = passedBefore.filter(({ id }) => now.get(id) === "skipped" || (listsAll && !now.has(id)));
  const tests = [...broken, ...vanished];

  const unnamed = Math.max(0, passesDue - after.report.passed - tests.length);
  const knownBefore = before.passed || before.timedOut || before.report.passed > 0;
  const lostSummary = before.report.runners.length > 0 && after.report.runners.length === 0 &&
    before.report.passed > 0;
  const failsAnew = !after.passed && !failuresAreNamed(after) &&
    (before.passed || before.timedOut || failuresAreNamed(before));
  return {
    tests,
    unnamed,
    unexplained: lostSummary || (knownBefore && failsAnew && vanished.length === 0 && unnamed === 0),
  };
}
