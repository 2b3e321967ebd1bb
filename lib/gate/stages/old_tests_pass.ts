import { posix } from "node:path";
import { changeKindOf, mayBeTestData } from "../../branch/change_kind.ts";
import { withoutMovedTests } from "../../branch/moved_tests.ts";
import { changedSource } from "../../proof/changes.ts";
import { type CheckRun, hasSummary, neverAsserted, ranNoTest } from "../../proof/check_run.ts";
import { failedIds, failedTests, failuresAreNamed, fixedCount, namedAs, testName } from "../../proof/failures.ts";
import { checkEdits, inlineTestEdits } from "../../proof/overlay.ts";
import { hasNoRegression, type Regressions, regressionsBetween } from "../../proof/regressions.ts";
import type { TestCase } from "../../runners/test_report.ts";
import type { Edit } from "../../tree/trees.ts";
import type { Scratch, ScratchPlan } from "../plan.ts";
import { OLD_CHECKS_BROKEN, OLD_TESTS_RULES, type OldTestsSeen } from "../rules/old_tests_pass.ts";
import { suiteState } from "../rules/passes_now.ts";
import type { LeftOut } from "../rules/weakened_checks.ts";
import type { Earlier, Stage } from "../stage.ts";
import type { Waiver } from "../../waivers.ts";
import { passesNow, runOnOldTree } from "./passes_now.ts";
import { noteWaivers, Restoration } from "./restoration.ts";

const MOST_SEARCHED = 20;

/** The edits that give head the checks of base. */
export async function restoringEdits({ runner: { trees }, checkFiles, base, head }: Scratch): Promise<Edit[]> {
  return [
    ...await checkEdits(trees, checkFiles.base, base, head),
    ...await inlineTestEdits(trees, checkFiles.base, base, head),
  ];
}

/** Whether the oracle or the suite was found to leave tests out, and would lose the same ones here. */
export function leavesTestsOut({ errors }: Earlier): boolean {
  return errors.some(({ code, id }) => code === "tests-dodged" && !id);
}

/** Asks again with the waived files as they are on head, and without their share of the old passes. */
async function beyondWaivedFiles(
  restoration: Restoration,
  before: CheckRun,
): Promise<[Regressions, CheckRun] | undefined> {
  const { plan: { scratch: { runner, base, checkFiles }, waivers }, onHead } = restoration;
  const named = waivers.all.map(({ target }) => target).filter((target) => !target.includes("::"));
  const files = restoration.fileWaivers([
    ...restoration.edits.map(([path]) => path),
    ...named.filter(checkFiles.base.has),
  ]);
  if (files.length === 0) return undefined;
  for (const waiver of files) restoration.used.add(waiver);
  const after = await restoration.run(files);
  const lost = regressionsBetween(before, after);
  if (lost.unnamed === 0 && lost.tests.length <= failedTests(after).length) return [lost, after];

  const tree = await runner.trees.compose(base, files.map(({ target }): Edit => [target, undefined]));
  const rest = await runner.runOne(tree, {
    command: onHead.command,
    label: "Question 3, less the waived files",
    cutOffBy: onHead,
  });
  const { unnamed } = regressionsBetween(before, after, rest.report.passed + fixedCount(rest, after));
  const stillRan = new Set(namedAs(before, rest).report.tests.map(({ id }) => id));
  const failed = failedIds(after);
  return [{ ...lost, unnamed, tests: lost.tests.filter(({ id }) => failed.has(id) || stillRan.has(id)) }, after];
}

/** A test that failed on base, still fails in its old form, and was edited or removed, is an exception too. */
function hiddenFailures(before: CheckRun, after: CheckRun, onHead: CheckRun): string[] {
  const [then, now] = [failedIds(namedAs(after, before)), failedIds(namedAs(after, onHead))];
  const unnamed = !before.passed && !after.passed && !hasSummary(before) && !neverAsserted(before);
  return [
    ...failedTests(after).filter(({ id }) => then.has(id) && !now.has(id))
      .map((test) => `${testName(test)} failed before the work, and passes only in its edited form or is gone`),
    ...unnamed ? [`The suite failed before the work without naming a test, so old tests could not be compared`] : [],
  ];
}

/** The changed files that may be test data, where no code changed. Those that a check names are the likeliest. */
async function dataAlone({ runner: { trees }, checkFiles, base, head }: Scratch): Promise<string[]> {
  if (await changeKindOf(trees, checkFiles, base, head) === "code") return [];
  const data = (await changedSource(trees, checkFiles, base, head)).filter(mayBeTestData);
  const named: string[] = [];
  for (const path of data.slice(0, MOST_SEARCHED)) {
    if ((await trees.search(base, posix.basename(path))).some(checkFiles.base.has)) named.push(path);
  }
  return named.length > 0 ? named : data.filter((path) => !path.endsWith(".md"));
}

async function compareWithBase(
  restoration: Restoration,
  before: CheckRun,
): Promise<NonNullable<OldTestsSeen["restored"]>> {
  const { runner, checkFiles, base, head } = restoration.plan.scratch;
  let run = await restoration.run();
  let regressions = regressionsBetween(before, run);
  const changes = (await runner.trees.diff(base, head)).filter(({ path }) => !checkFiles.base.has(path));
  const stillLost = async (): Promise<TestCase[]> =>
    withoutMovedTests(await restoration.unwaived(regressions.tests), changes, { before, after: run });
  regressions.tests = await stillLost();
  const retried = hasNoRegression(regressions) ? undefined : await beyondWaivedFiles(restoration, before);
  if (retried) {
    [regressions, run] = retried;
    regressions.tests = await stillLost();
  }
  // Base's checks pass and yet count fewer tests, so the cause is in the source, as when a doctest is gone.
  const causes = run.passed && regressions.unnamed > 0 ? await changedSource(runner.trees, checkFiles, base, head) : [];
  const [waiver] = restoration.fileWaivers(causes);
  if (waiver) {
    restoration.used.add(waiver);
    regressions.unnamed = 0;
  }
  const suspects = causes.length > 0 ? causes : restoration.suspects();
  const changedData = hasNoRegression(regressions) ? [] : await dataAlone(restoration.plan.scratch);
  return { run, regressions, suspects, toWaive: causes.length > 0 ? causes.slice(0, 1) : suspects, changedData };
}

/** Base's test settings, unless it is they that keep the old tests from loading, as after a move to `src/`. */
async function withSettingsThatLoad(
  withNew: Restoration,
): Promise<{ restoration: Restoration; keptSettings?: string[] }> {
  const withOld = await withNew.withOldSettings();
  if (!withOld) return { restoration: withNew };
  const run = await withOld.run();
  if (run.passed || allLoaded(run)) return { restoration: withOld };
  const other = await withNew.run();
  const loadsBetter = other.passed || other.report.passed > run.report.passed;
  return loadsBetter ? { restoration: withNew, keptSettings: withOld.manifests } : { restoration: withOld };
}

/** Whether a run that failed did so in named tests, which all loaded. */
function allLoaded(run: CheckRun): boolean {
  return failuresAreNamed(run) && !failedTests(run).some(({ loadError }) => loadError);
}

/** How base's tests did on head's source. */
interface OldForms {
  /** Waived ones too. */
  failed: TestCase[];
  /** Head's own tests skip more than these do. */
  headSkipsMore: boolean;
}

/** Undefined where the last run does not tell which old tests still pass. */
function oldFormsIn(first: CheckRun, last: CheckRun, onHead: CheckRun): OldForms | undefined {
  if (!last.passed && !allLoaded(last)) return undefined;
  return { failed: [first, last].flatMap(failedTests), headSkipsMore: onHead.report.skipped > last.report.skipped };
}

/** How many old tests pass with base's settings, and do not run with head's. */
async function leftOutBySettings(withOld: Restoration, withNew: Restoration): Promise<LeftOut | undefined> {
  const { manifests } = withOld;
  if (manifests.length === 0 || withOld.fileWaivers(manifests).length > 0) return undefined;
  const [old, now] = [await withOld.run(), await withNew.run()];
  const tests = old.report.passed - now.report.passed;
  return old.passed && tests > 0 && (now.passed || ranNoTest(now)) ? { manifest: manifests[0]!, tests } : undefined;
}

type Seen = OldTestsSeen & { leftOut?: LeftOut; waived: Waiver[]; oldFailures: string[]; oldForms?: OldForms };

/** Question 3: with exactly base's checks, does the suite, or else the oracle, pass all that it passed on base? */
export const oldTestsPass: Stage<ScratchPlan, Seen> = {
  async observe(plan, earlier) {
    const { oracle, suite } = earlier.seenBy(passesNow) ?? {};
    const role = plan.suite === undefined ? "oracle" : "suite";
    const holds = role === "oracle" ? oracle?.run.passed : suite && suiteState(suite) === "holds";
    if (!holds || leavesTestsOut(earlier)) return undefined;
    const { run } = (suite ?? oracle)!;
    const before = await runOnOldTree(plan.scratch, run);
    const lostSummary = hasSummary(before) && !hasSummary(run);
    if (lostSummary) return { role, lostSummary: run, waived: [], oldFailures: [] };
    const withNew = new Restoration(plan, OLD_CHECKS_BROKEN, run, await restoringEdits(plan.scratch));
    const { restoration, keptSettings } = await withSettingsThatLoad(withNew);
    let restored = await compareWithBase(restoration, before);
    if (!hasNoRegression(restored.regressions) && await restoration.wasFlaky()) {
      restored = await compareWithBase(restoration, before);
    }
    const onBranch = plan.suiteProves !== undefined;
    const first = await restoration.run();
    const oldFailures = role === "suite" ? hiddenFailures(before, first, run) : [];
    const oldForms = oldFormsIn(first, restored.run, run);
    const leftOut = await leftOutBySettings(restoration, withNew);
    return { role, onBranch, restored, keptSettings, oldForms, leftOut, waived: [...restoration.used], oldFailures };
  },
  rules: OLD_TESTS_RULES,
  note({ waived, oldFailures }) {
    const { waivers, exceptions = [] } = noteWaivers(waived);
    return {
      waivers,
      exceptions: [...oldFailures.map((message) => ({ kind: "old-failure" as const, message })), ...exceptions],
    };
  },
};
