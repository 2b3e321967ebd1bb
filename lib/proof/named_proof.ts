// An item that is proven by tests named after it has no run of its own. It gets its share of each run of the suite.
import { describeFailures } from "../runners/describe_failure.ts";
import { isLoadError } from "../runners/load_errors.ts";
import type { TestCase } from "../runners/test_report.ts";
import { count } from "../words.ts";
import { type CheckRun, hasSummary, type RunShare } from "./check_run.ts";
import { didBetter, failedTests, testName } from "./failures.ts";
import type { ItemNames } from "./item_names.ts";

/** What `lc green --named` recorded of an item. */
export interface NamedProof {
  names: ItemNames;
  /** The names of its tests that passed then. */
  tests: readonly string[];
}

const passesIn = (tests: readonly TestCase[]): TestCase[] => tests.filter(({ status }) => status === "passed");

/** The tests that a run passed, without the parameters of their cases. */
export function passedNames({ report }: CheckRun): string[] {
  return [...new Set(passesIn(report.tests).map(testName))];
}

/** Whether a run lists the tests that it passed, so that one which it does not list did not pass. */
export function namesItsPasses({ report }: CheckRun): boolean {
  return report.passed === 0 || passesIn(report.tests).length > 0;
}

function failedToLoad({ loadError, failure }: TestCase): boolean {
  return loadError === true || isLoadError(failure?.message.split("\n")[0] ?? "");
}

function withOnly(whole: CheckRun, tests: TestCase[]): CheckRun {
  const { passed = [], failed = [], skipped = [] } = Object.groupBy(tests, ({ status }) => status);
  const counts = { passed: passed.length, failed: failed.length, skipped: skipped.length };
  const holds = counts.passed > 0 && counts.failed === 0 && !whole.blind;
  const onlyLoadErrors = counts.failed > 0 && failed.every(failedToLoad);
  const report = { ...whole.report, ...counts, tests, onlyLoadErrors };
  const tail = counts.failed > 0 ? describeFailures(failed) : tests.length > 0 ? "" : whole.tail;
  return { ...whole, passed: holds, timedOut: whole.timedOut && !holds, report, tail, flaky: undefined };
}

/** Takes an item's share of a run. It is flaky only where its own tests are. */
function shareOf(whole: CheckRun, take: (run: CheckRun) => CheckRun): CheckRun {
  const [share, first] = [take(whole), whole.flaky && take(whole.flaky)];
  return first && didBetter(first, share) ? { ...share, flaky: first } : share;
}

/** Why tests are missing from a run, where that shows that they cannot pass on its tree. */
function whyMissing(whole: CheckRun, test: TestCase): string | undefined {
  if (whole.timedOut || !namesItsPasses(whole)) return undefined;
  if (whole.passed) return "There is no such test";
  const unloaded = failedTests(whole).filter(({ loadError, name, file }) => loadError || name === file);
  const cause = unloaded.find(({ file }) => file === test.file) ?? unloaded[0];
  if (cause) return cause.failure?.message ?? "";
  return !hasSummary(whole) || (whole.report.onlyLoadErrors && whole.report.tests.length === 0)
    ? whole.tail
    : undefined;
}

/** The item's share of a run on another tree, where `due` tests were to run and `newTests` may be missing. */
function shareElsewhere(whole: CheckRun, own: TestCase[], due: number, newTests: readonly TestCase[]): CheckRun {
  const there = new Set(own.map(({ id }) => id));
  // With as many tests as were due, their names only vary.
  const missing = own.length >= due ? [] : newTests.filter(({ id }) => !there.has(id));
  const unloaded = missing.flatMap((test): TestCase[] => {
    const message = whyMissing(whole, test);
    return message === undefined ? [] : [{ ...test, status: "failed", loadError: true, failure: { message } }];
  });
  const share = withOnly(whole, [...own, ...unloaded]);
  if (share.report.failed + share.report.skipped > 0) return share;
  // A test that was never reached has not been seen to fail.
  return { ...share, passed: true, timedOut: false, unreached: missing.length > 0 || undefined };
}

/** What a share needs for its runs on other trees. */
export interface ShareSetting extends Pick<RunShare, "env"> {
  /**
   * A test that passed in this run is an old one, perhaps of an earlier plan with the same ids. It is red only where
   * it is seen to fail, and not where its file does not load.
   */
  atFreeze?: CheckRun;
}

/** An item's share of a run on head. */
export function namedShare(
  id: string,
  { names, tests }: NamedProof,
  run: CheckRun,
  { atFreeze, env }: ShareSetting = {},
): CheckRun {
  const whole = run.share?.whole ?? run;
  const ownIn = ({ report }: CheckRun): TestCase[] => names.testsOf(id, report);
  const passes = passesIn(ownIn(whole));
  const old = new Set(passesIn(atFreeze ? ownIn(atFreeze) : []).map(({ id }) => id));
  const newTests = passes.filter(({ id }) => !old.has(id));
  const share: RunShare = {
    whole,
    env,
    of: (other) => shareOf(other, (run) => shareElsewhere(run, ownIn(run), passes.length, newTests)),
  };
  const onHead = { ...shareOf(whole, (run) => withOnly(run, ownIn(run))), share };
  const found = passedNames(onHead).length;
  const isShort = found < tests.length && onHead.report.failed === 0 && !whole.timedOut;
  if (!isShort) return onHead;
  const blind = `passes ${count(found, "test")} named after ${id}, and passed ${tests.length} at its green`;
  return { ...onHead, passed: false, blind: whole.blind ?? blind };
}
