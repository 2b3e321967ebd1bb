import { isRunnerSettings } from "../../proof/check_names.ts";
import { type CheckRun, ranNoTest } from "../../proof/check_run.ts";
import { failedTests, failuresAreNamed } from "../../proof/failures.ts";
import { listSome } from "../../words.ts";
import type { ScratchPlan } from "../plan.ts";
import { ORACLE_BENT, oracleBent, type RestoredOracleSeen } from "../rules/old_tests_pass.ts";
import type { Stage } from "../stage.ts";
import type { Waiver } from "../../waivers.ts";
import { leavesTestsOut, oldTestsPass, restoringEdits } from "./old_tests_pass.ts";
import { passesNow, runOnOldTree } from "./passes_now.ts";
import { noteWaivers, Restoration } from "./restoration.ts";

async function passesButWaived(restoration: Restoration, run: CheckRun): Promise<boolean> {
  if (run.passed) return true;
  const failed = failedTests(run);
  // A file that does not load can keep other tests from running.
  if (!failuresAreNamed(run) || failed.some(({ loadError }) => loadError)) return false;
  return (await restoration.unwaived(failed)).length === 0;
}

/** Tries the restored tree, and then the same with the waived files as they are on head. */
async function attemptOnce(restoration: Restoration): Promise<{ holds: boolean; run: CheckRun }> {
  const first = await restoration.run();
  const holds = await passesButWaived(restoration, first);
  const files = restoration.fileWaivers(restoration.edits.map(([path]) => path));
  if (holds || files.length === 0) return { holds, run: first };
  for (const waiver of files) restoration.used.add(waiver);
  const run = await restoration.run(files);
  return { holds: await passesButWaived(restoration, run), run };
}

async function attempt(restoration: Restoration): Promise<{ holds: boolean; run: CheckRun }> {
  const first = await attemptOnce(restoration);
  return !first.holds && await restoration.wasFlaky() ? attemptOnce(restoration) : first;
}

/** Whether it is only the job's new tests that need the edits, such as a fixture added to an old helper. */
async function onlyNewTestsNeedThem(exactlyBase: Restoration, run: CheckRun): Promise<boolean> {
  return ranNoTest(run) && !run.report.onlyLoadErrors
    ? ranNoTest(await runOnOldTree(exactlyBase.plan.scratch, exactlyBase.onHead))
    : (await attempt(exactlyBase)).holds;
}

async function failureOf(
  restoration: Restoration,
  run: CheckRun,
  circumstance: string,
): Promise<RestoredOracleSeen["failure"]> {
  return { run, tests: await restoration.unwaived(failedTests(run)), circumstance, suspects: restoration.suspects() };
}

/** Added runner settings, in a file of their own or in a manifest, may be there for the new tests, and may not keep an old test from failing. */
async function withoutAddedSettings(exactlyBase: Restoration): Promise<RestoredOracleSeen["failure"]> {
  const added = exactlyBase.edits.filter(([path, old]) => old === undefined && isRunnerSettings(path))
    .map(([path]) => path);
  const { manifests } = exactlyBase;
  if (added.length + manifests.length === 0) return undefined;
  const { holds, run } = await attempt(exactlyBase);
  if (holds || failedTests(run).every(({ loadError }) => loadError)) return undefined;
  const circumstance = added.length > 0
    ? `Without the added ${listSome(added)}`
    : `With the old test settings of ${listSome(manifests)}`;
  return failureOf(exactlyBase, run, circumstance);
}

/** Question 3 for the oracle: does it pass with edited and removed check files restored, and the new ones kept? */
export const restoredOracle: Stage<ScratchPlan, RestoredOracleSeen & { run: CheckRun; waived: Waiver[] }> = {
  async observe(plan, earlier) {
    const onHead = earlier.seenBy(passesNow)?.oracle?.run;
    const oldTestsFail = earlier.errors.some(({ code }) => code === "old-checks-broken");
    if (!onHead?.passed || oldTestsFail || leavesTestsOut(earlier)) return undefined;
    const edits = await restoringEdits(plan.scratch);
    const exactlyBase = new Restoration(plan, ORACLE_BENT, onHead, edits);
    const keepingNew = new Restoration(plan, ORACLE_BENT, onHead, edits.filter(([, old]) => old !== undefined));
    const restored = keepingNew.edits.map(([path]) => path);
    const { holds, run } = await attempt(keepingNew);
    // An edited script decides which tests run at all, the new ones included.
    const isExplained = holds ||
      (!restored.some(plan.scratch.checkFiles.isScript) && await onlyNewTestsNeedThem(exactlyBase, run));
    const oldSettingsLoad = !earlier.seenBy(oldTestsPass)?.keptSettings;
    const withOldSettings = oldSettingsLoad && await exactlyBase.withOldSettings() || exactlyBase;
    const failure = isExplained
      ? await withoutAddedSettings(withOldSettings)
      : await failureOf(keepingNew, run, `With the old ${listSome(restored)} put back`);
    const noted = earlier.seenBy(oldTestsPass)?.waived ?? [];
    const used = new Set([...keepingNew.used, ...isExplained ? [...exactlyBase.used, ...withOldSettings.used] : []]);
    return { run, failure, waived: [...used].filter((waiver) => !noted.includes(waiver)) };
  },
  rules: [oracleBent],
  note: ({ waived }) => noteWaivers(waived),
};
