// Do the tests and the other checks ask enough, and as much as they did? These stages read text and run nothing.
import { findLoosenings } from "../../loosening/find_loosenings.ts";
import type { Loosening } from "../../loosening/loosening.ts";
import type { TestCase } from "../../runners/test_report.ts";
import { sameFile } from "../../system/paths.ts";
import { findLostTests, type LostTest } from "../../test_quality/lost_tests.ts";
import { findSkippedTests, findWeakTests, type WeakTests } from "../../test_quality/weak_tests.ts";
import type { ScratchPlan } from "../plan.ts";
import { OLD_CHECKS_BROKEN } from "../rules/old_tests_pass.ts";
import { checkLoosened, type LeftOut, skippedNewTest, testRemoved, weakTest } from "../rules/weakened_checks.ts";
import type { Stage } from "../stage.ts";
import type { Waiver } from "../../waivers.ts";
import { oldTestsPass } from "./old_tests_pass.ts";
import { changedFiles, readWork } from "./read_work.ts";
import { noteWaivers } from "./restoration.ts";
import { hollowItems } from "./not_overfitted.ts";

export const loosenedChecks: Stage<ScratchPlan, Loosening[]> = {
  observe: async ({ scratch, proofs, oracle, suite }) =>
    findLoosenings({
      changes: await changedFiles(scratch),
      isCheck: scratch.checkFiles.head.has,
      commands: [...proofs.map(({ command }) => command), oracle ?? "", suite ?? ""],
      baseMentions: async (word) => (await scratch.runner.trees.search(scratch.base, word)).length > 0,
    }),
  rules: [checkLoosened],
};

/** Whether a runner's test is this one, one of its cases, or the file that it did not load with. */
function isRunOf({ test: { name, program } }: LostTest, run: TestCase): boolean {
  const isInFile = run.file === undefined || sameFile(run.file, program.path);
  // A title with a placeholder is run under other names.
  const start = name.replace(/^`|(%[a-z#]|\$[{\w]).*/gs, "");
  const matches = (each: string): boolean => start === name ? each === name : each.startsWith(start);
  return isInFile && (run.loadError === true || [run.name, ...run.parents].some(matches));
}

/** The old tests that are no longer held to, less those that question 3 saw fail. */
export const removedTests: Stage<ScratchPlan, { lost: LostTest[]; leftOut?: LeftOut; waived: Waiver[] }> = {
  async observe({ scratch, waivers, oracle, suite }, earlier) {
    const { oldForms, leftOut, waived: noted = [] } = earlier.seenBy(oldTestsPass) ?? {};
    // Until the suite holds and its old tests can be told apart, nobody knows which of them would still pass.
    if (!oldForms && (suite ?? oracle) !== undefined) return undefined;
    const found = await findLostTests(await changedFiles(scratch), scratch.checkFiles.base.has);
    const lost: LostTest[] = [];
    const waived = new Set<Waiver>();
    for (const each of found) {
      if (oldForms?.failed.some((run) => isRunOf(each, run))) continue;
      if (each.how === "may-skip" && !oldForms?.headSkipsMore) continue;
      const { name, parents, program } = each.test;
      const places = [{ test: { id: name, name, parents, file: program.path, status: "passed" as const } }];
      const waiver = waivers.find(testRemoved, places) ??
        noted.find((used) => used === waivers.find(OLD_CHECKS_BROKEN, places));
      if (!waiver) lost.push(each);
      else if (!noted.includes(waiver)) waived.add(waiver);
    }
    return { lost, leftOut, waived: [...waived] };
  },
  rules: [testRemoved],
  note: ({ waived }) => noteWaivers(waived),
};

/** Needs `readWork` before it. */
export const weakTests: Stage<ScratchPlan, WeakTests[]> = {
  observe(_plan, earlier) {
    const read = earlier.seenBy(readWork);
    // A test that passes with the code emptied has a finding already.
    const hollow = hollowItems(earlier);
    return read && findWeakTests(read.work.items.filter(({ id }) => !hollow.has(id)), read.parsed);
  },
  rules: [weakTest],
};

export const skippedNewTests: Stage<ScratchPlan, ReturnType<typeof findSkippedTests>> = {
  observe(_plan, earlier) {
    const read = earlier.seenBy(readWork);
    return read && findSkippedTests(read.work.items, read.parsed);
  },
  rules: [skippedNewTest],
};
