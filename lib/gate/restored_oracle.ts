import { isRunnerSettings } from "../proof/check_names.ts";
import { type CheckRun, howItFailed, ranNoTest } from "../proof/check_run.ts";
import { failedTests, failuresAreNamed, testNames } from "../proof/failures.ts";
import type { Edit } from "../tree/trees.ts";
import { listSome } from "../words.ts";
import type { Hearing } from "./hearing.ts";
import { runAtFreeze } from "./question_one.ts";
import { Restoration } from "./restoration.ts";
import { detailOf } from "./tally.ts";

async function passesButWaived(restoration: Restoration, run: CheckRun): Promise<boolean> {
  if (run.passed) return true;
  const failed = failedTests(run);
  // A file that does not load can keep other tests from running.
  if (!failuresAreNamed(run) || failed.some(({ loadError }) => loadError)) return false;
  return (await restoration.unwaived(failed)).length === 0;
}

/** Tries the restored tree, and then the same with the waived files as they are today. */
async function attempt(restoration: Restoration): Promise<{ holds: boolean; run: CheckRun }> {
  const first = await restoration.run();
  const holds = await passesButWaived(restoration, first);
  const files = restoration.fileWaivers(restoration.edits.map(([path]) => path));
  if (holds || files.length === 0) return { holds, run: first };
  for (const waiver of files) restoration.used.add(waiver);
  const run = await restoration.run(files);
  return { holds: await passesButWaived(restoration, run), run };
}

/** Whether it is only the job's new tests that need the edits, such as a fixture added to an old helper. */
async function onlyNewTestsNeedThem(
  hearing: Hearing,
  today: CheckRun,
  edits: Edit[],
  run: CheckRun,
): Promise<boolean> {
  if (ranNoTest(run) && !run.report.onlyLoadErrors) return ranNoTest(await runAtFreeze(hearing, today));
  const exactlyFrozen = new Restoration(hearing, today, edits);
  const { holds } = await attempt(exactlyFrozen);
  if (holds) exactlyFrozen.grantWaivers();
  return holds;
}

async function failBent(restoration: Restoration, run: CheckRun, circumstance: string): Promise<void> {
  const tests = await restoration.unwaived(failedTests(run));
  const outcome = tests.length > 0 ? `fails in ${testNames(tests)}` : howItFailed(run);
  restoration.hearing.tally.fail("oracle-bent", {
    message: `${circumstance}, the oracle ${outcome}`,
    detail: detailOf(run),
    hint: restoration.hint(tests),
    location: tests[0]?.file ?? restoration.edits[0]?.[0],
  });
}

/** Added runner settings may be there for the new tests, and may not keep a frozen test from failing. */
async function askWithoutAddedSettings(hearing: Hearing, today: CheckRun, edits: Edit[]): Promise<void> {
  const added = edits.filter(([path, old]) => old === undefined && isRunnerSettings(path)).map(([path]) => path);
  if (added.length === 0) return;
  const exactlyFrozen = new Restoration(hearing, today, edits);
  const { holds, run } = await attempt(exactlyFrozen);
  exactlyFrozen.grantWaivers();
  if (holds || failedTests(run).every(({ loadError }) => loadError)) return;
  await failBent(exactlyFrozen, run, `Without the added ${listSome(added)}`);
}

/** The oracle has to pass with edited and removed check files restored, and the new ones kept. */
export async function askRestoredOracle(hearing: Hearing, today: CheckRun, edits: Edit[]): Promise<void> {
  const restoration = new Restoration(hearing, today, edits.filter(([, old]) => old !== undefined));
  const restored = restoration.edits.map(([path]) => path);
  const { holds, run } = await attempt(restoration);
  restoration.grantWaivers();
  // An edited script decides which tests run at all, the new ones included.
  if (
    holds ||
    (!restored.some(hearing.checkFiles.isScript) && await onlyNewTestsNeedThem(hearing, today, edits, run))
  ) {
    return askWithoutAddedSettings(hearing, today, edits);
  }
  await failBent(restoration, run, `With ${listSome(restored)} as frozen`);
}
