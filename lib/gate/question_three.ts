import { type CheckRun, hasSummary, howItFailed, neverAsserted } from "../proof/check_run.ts";
import { failedIds, failedTests, mendedCount, testName, testNames } from "../proof/failures.ts";
import { checkEdits, inlineTestEdits } from "../proof/transplant.ts";
import type { Edit } from "../tree/trees.ts";
import { count, listSome } from "../words.ts";
import { failDodged } from "./dodging.ts";
import { changedSource, type Hearing } from "./hearing.ts";
import { isLossless, type Losses, lossesBetween } from "./losses.ts";
import { runAtFreeze, type Today } from "./question_one.ts";
import { Restoration } from "./restoration.ts";
import { askRestoredOracle } from "./restored_oracle.ts";
import { type CheckName, detailOf } from "./tally.ts";

/** Asks again with the waived files as they are today, and without their share of the old passes. */
async function lossesBeyondWaivedFiles(
  restoration: Restoration,
  before: CheckRun,
): Promise<[Losses, CheckRun] | undefined> {
  const { hearing, today } = restoration;
  const { lab, frozen, checkFiles, waivers } = hearing;
  const targets = waivers.all.map(({ target }) => target).filter((target) => !target.includes("::"));
  const edited = restoration.edits.map(([path]) => path);
  const files = restoration.fileWaivers([...edited, ...targets.filter(checkFiles.frozen.has)]);
  if (files.length === 0) return undefined;
  const after = await restoration.run(files);
  let losses = lossesBetween(before, after);
  if (losses.unnamed > 0 || losses.tests.length > failedTests(after).length) {
    const tree = await lab.trees.compose(frozen, files.map(({ target }): Edit => [target, undefined]));
    const rest = await lab.runOne(tree, {
      command: today.command,
      label: "Question 3, less the waived files",
      cutOffBy: today,
    });
    const due = rest.report.passed + mendedCount(rest, after);
    const { unnamed } = lossesBetween(before, after, due);
    const stillRan = new Set(rest.report.tests.map(({ id }) => id));
    const failed = failedIds(after);
    losses = {
      ...losses,
      unnamed,
      tests: losses.tests.filter(({ id }) => failed.has(id) || stillRan.has(id)),
    };
  }
  for (const waiver of files) restoration.used.add(waiver);
  return [losses, after];
}

function describeLosses({ tests, unnamed }: Losses, run: CheckRun): string {
  if (tests.length > 0) return `no longer passes ${testNames(tests)}`;
  if (unnamed > 0) return `passes ${count(unnamed, "test")} fewer than at the freeze`;
  return run.passed ? "prints no test summary" : howItFailed(run);
}

/** Exactly the frozen checks have to pass all that they passed at the freeze. */
async function askFrozenChecks(
  hearing: Hearing,
  name: CheckName,
  today: CheckRun,
  edits: Edit[],
): Promise<boolean> {
  const { tally } = hearing;
  const restoration = new Restoration(hearing, today, edits);
  const before = await runAtFreeze(hearing, today);
  if (hasSummary(before) && !hasSummary(today)) {
    failDodged({ name }, today, "no-summary", tally);
    return false;
  }
  let after = await restoration.run();
  if (name === "suite") noteHiddenFailures(hearing, before, after, today);
  let losses = lossesBetween(before, after);
  losses.tests = await restoration.unwaived(losses.tests);
  const retried = isLossless(losses) ? undefined : await lossesBeyondWaivedFiles(restoration, before);
  if (retried) {
    [losses, after] = retried;
    losses.tests = await restoration.unwaived(losses.tests);
  }
  // The frozen checks pass and yet count fewer tests, so the cause is in the source, as when a doctest is gone.
  const causes = after.passed && losses.unnamed > 0 ? await changedSource(hearing) : [];
  const [excuse] = restoration.fileWaivers(causes);
  if (excuse) {
    restoration.used.add(excuse);
    losses.unnamed = 0;
  }
  restoration.grantWaivers();
  if (isLossless(losses)) return true;
  const suspects = causes.length > 0 ? causes : restoration.suspects();
  tally.fail("old-checks-broken", {
    message: `With the frozen checks, the ${name} ${describeLosses(losses, after)}` +
      (suspects.length > 0 ? `. Changed since the freeze: ${listSome(suspects)}` : ""),
    detail: detailOf(after),
    hint: restoration.hint(
      losses.unnamed > 0 ? [] : losses.tests,
      causes.length > 0 ? causes.slice(0, 1) : suspects,
    ),
    location: losses.tests[0]?.file ?? suspects[0],
  });
  return false;
}

/** A test that failed at the freeze, still fails in its frozen form, and was edited or removed, is an exception too. */
function noteHiddenFailures({ tally }: Hearing, before: CheckRun, after: CheckRun, today: CheckRun): void {
  const [then, now] = [failedIds(before), failedIds(today)];
  for (const test of failedTests(after).filter(({ id }) => then.has(id) && !now.has(id))) {
    tally.except(
      "old-failure",
      `${testName(test)} failed at the freeze, and passes only in its edited form or is gone`,
    );
  }
  if (!before.passed && !after.passed && !hasSummary(before) && !neverAsserted(before)) {
    tally.except(
      "old-failure",
      "The suite failed at the freeze without naming a test, so old tests could not be compared",
    );
  }
}

/** Were old checks bent? Today's source with the frozen checks. */
export async function askQuestionThree(
  hearing: Hearing,
  { oracle, suite }: Today,
  hasSuite: boolean,
): Promise<void> {
  const { lab, frozen, checkFiles, tally } = hearing;
  // The oracle or the suite has been found to leave tests out, and would lose the same ones here.
  if (tally.findings.some(({ code, id }) => code === "tests-dodged" && !id)) return;
  const edits = [
    ...await checkEdits(lab.trees, checkFiles.frozen, frozen, lab.today),
    ...await inlineTestEdits(lab.trees, checkFiles.frozen, frozen, lab.today),
  ];
  const guard = hasSuite ? suite : oracle;
  const held = !guard || await askFrozenChecks(hearing, hasSuite ? "suite" : "oracle", guard, edits);
  if (held && oracle) await askRestoredOracle(hearing, oracle, edits);
}
