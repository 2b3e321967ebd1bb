import type { TestCase } from "../runners/test_report.ts";
import { withNamesOf } from "../runners/varying_names.ts";
import { listSome } from "../words.ts";
import type { CheckRun } from "./check_run.ts";

export function failedTests({ report }: Pick<CheckRun, "report">): TestCase[] {
  return report.tests.filter(({ status }) => status === "failed");
}

export function failedIds(run: Pick<CheckRun, "report">): Set<string> {
  return new Set(failedTests(run).map(({ id }) => id));
}

/** Whether the tests that a run names as failed are all that went wrong in it, as far as its output tells. */
export function failuresAreNamed(run: CheckRun): boolean {
  const named = failedTests(run).length;
  return named > 0 && named >= run.report.failed && !run.timedOut && run.exit < 126;
}

/** Whether a run passed, or failed only in tests of `excused`. */
export function holdsBut(run: CheckRun, excused: ReadonlySet<string>): boolean {
  return run.passed || (failuresAreNamed(run) && failedTests(run).every(({ id }) => excused.has(id)));
}

/** Whether `second` passed some of what `first` failed, and failed nothing else. */
export function didBetter(first: CheckRun, second: CheckRun): boolean {
  if (second.passed) return !first.passed;
  return second.report.passed > first.report.passed && holdsBut(namedAs(first, second), failedIds(first));
}

/** A test as `lc decide --affects` takes it. */
export function testName({ file, parents, name, loadError }: TestCase): string {
  return loadError && file ? file : [file ?? [], parents, name].flat().join("::");
}

export function testNames(tests: readonly TestCase[]): string {
  return listSome([...new Set(tests.map(testName))]);
}

/**
 * How many of the tests that failed in `before` have to be among the passes of `after`, since they no longer fail.
 * Without this a fixed test would pay for one that was left out.
 */
export function fixedCount(before: CheckRun, after: CheckRun): number {
  if (after.report.countsPackages) return 0;
  const failing = new Set(failedTests(namedAs(before, after)).map(testName));
  const failed = new Set(failedTests(before).filter(({ loadError }) => !loadError).map(testName));
  return [...failed].filter((name) => !failing.has(name)).length;
}

/** The run `after`, in which a test whose name varies has the name that it had in `before`. */
export function namedAs(before: CheckRun, after: CheckRun): CheckRun {
  return { ...after, report: withNamesOf(before.report, after.report) };
}

/** The tests that failed in `red`, and that `green` names as skipped. */
export function skippedSince(red: CheckRun, green: CheckRun): TestCase[] {
  const skipped = new Set(green.report.tests.filter(({ status }) => status === "skipped").map(({ id }) => id));
  return failedTests(red).filter(({ id }) => skipped.has(id));
}

/** The ways to pass without passing, to follow "the check". */
export const WAYS_TO_AVOID_TESTS = {
  "no-summary": "exits 0 without the test summary that it printed before, so the tests did not run to their end",
  "skipped": "passes by skipping a test that failed before",
};

/**
 * Why a passing run says less than the failing one before it: a test that failed then was skipped now, or the
 * runner's summary is gone, as when the code under test ends the process.
 */
export function howTestsWereAvoided(red: CheckRun, green: CheckRun): keyof typeof WAYS_TO_AVOID_TESTS | undefined {
  const [before, after] = [red.report, green.report];
  if (before.runners.length > 0 && after.runners.length === 0) return "no-summary";
  // A package that exits 0 before its tests can still be counted as passed.
  if (before.announcesTests && !after.announcesTests && after.countsPackages) return "no-summary";
  if (red.passed || before.onlyLoadErrors) return undefined;
  if (skippedSince(red, green).length > 0) return "skipped";
  const sameTests = before.passed + before.failed + before.skipped === after.passed + after.skipped;
  return sameTests && after.skipped > before.skipped ? "skipped" : undefined;
}
