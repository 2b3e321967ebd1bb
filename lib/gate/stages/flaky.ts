// Names the results that differed between two runs on one tree.
import { changesCode } from "../../branch/change_kind.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { failedIds, failedTests, namedAs } from "../../proof/failures.ts";
import { cannotRunCode } from "../../proof/reading.ts";
import type { TestCase } from "../../runners/test_report.ts";
import type { Scratch, ScratchPlan } from "../plan.ts";
import { passesOnBase } from "../rules/fails_before.ts";
import { describeFlake, type Flake, flakyProof, flakyTest } from "../rules/flaky.ts";
import type { Earlier, Notes, Stage } from "../stage.ts";
import { proofsRanTests, treeForRed, wholeRanTests } from "./fails_before.ts";
import { oldTestsPass } from "./old_tests_pass.ts";
import { passesNow } from "./passes_now.ts";
import { readWork } from "./read_work.ts";
import { restoredOracle } from "./restored_oracle.ts";
import { watchedRuns } from "./watched_runs.ts";

const MOST_LOOKED_UP = 20;

function flakeIn(run: CheckRun | undefined, where: string, about: Pick<Flake, "id" | "isOld">): Flake[] {
  const failed = run?.flaky;
  if (!failed) return [];
  const failsTwice = failedIds(namedAs(failed, run));
  return [{ ...about, where, failed, tests: failedTests(failed).filter(({ id }) => !failsTwice.has(id)) }];
}

/** Goes by names in the source, since many runners list no test that passes. */
async function holdsNewTest({ runner: { trees }, base, head }: Scratch, tests: readonly TestCase[]): Promise<boolean> {
  for (const { name } of tests.slice(0, MOST_LOOKED_UP)) {
    const [before, now] = await Promise.all([trees.search(base, name), trees.search(head, name)]);
    if (before.length === 0 && now.length > 0) return true;
  }
  return false;
}

async function onlyOldTestsFailed(scratch: Scratch, run: CheckRun): Promise<boolean> {
  const tests = failedTests(run);
  return tests.length > 0 && !tests.some(({ loadError }) => loadError) && !await holdsNewTest(scratch, tests);
}

/** A line counts as changed for a comment at its end too. */
async function pathsWithCodeChanged(earlier: Earlier): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const { path, before, after } of earlier.seenBy(readWork)?.work.sources ?? []) {
    if (await changesCode(path, before, after)) paths.add(path);
  }
  return paths;
}

const JUDGED = {
  rules: [flakyProof, flakyTest],
  note: (flakes: Flake[]): Notes => ({
    exceptions: flakes.filter(({ isOld }) => isOld).map((flake) => ({
      kind: "flaky",
      message: describeFlake(flake),
    })),
  }),
};

/** The checks that passed question 1 only at the second try. */
export const flakyOnHead: Stage<ScratchPlan, Flake[]> = {
  ...JUDGED,
  async observe({ scratch }, earlier) {
    const { proofs = [], oracle, suite } = earlier.seenBy(passesNow) ?? {};
    const where = "the code as it is now";
    const flakes = proofs.flatMap(({ proof: { id }, run }) => flakeIn(run, where, { id, isOld: false }));
    for (const flake of [oracle, suite].flatMap((seen) => flakeIn(seen?.run, where, { isOld: true }))) {
      const named = new Set(flakes.flatMap(({ tests }) => tests.map(({ id }) => id)));
      const isNamed = flake.tests.length > 0 && flake.tests.every(({ id }) => named.has(id));
      if (isNamed || flakes.some(({ failed }) => failed === flake.failed)) continue;
      flakes.push({ ...flake, isOld: !await holdsNewTest(scratch, flake.tests) });
    }
    return flakes;
  },
};

/** The same for question 3. */
export const flakyOldTests: Stage<ScratchPlan, Flake[]> = {
  ...JUDGED,
  observe(_plan, earlier) {
    // Where no check file changed, question 3 has the run of question 1.
    const named = new Set(earlier.seenBy(flakyOnHead)?.map(({ failed }) => failed));
    const runs = new Set([earlier.seenBy(oldTestsPass)?.restored?.run, earlier.seenBy(restoredOracle)?.run]);
    return [...runs].flatMap((run) => flakeIn(run, "the new code with the old checks put back", { isOld: true }))
      .filter(({ failed }) => !named.has(failed));
  },
};

/** Runs a proof on base again where it ran no changed code, and a branch's suite also where only old tests failed. */
export const flakyOnBase: Stage<ScratchPlan, Flake[]> = {
  ...JUDGED,
  async observe({ scratch, suiteProves }, earlier) {
    const onBranch = suiteProves !== undefined;
    const watched = new Map(earlier.seenBy(watchedRuns)?.items.map((seen) => [seen.item.id, seen]));
    const inCode = await pathsWithCodeChanged(earlier);
    const flakes: Flake[] = [];
    for (const check of earlier.seenBy(suiteProves ? wholeRanTests : proofsRanTests)?.checks ?? []) {
      const { id = suiteProves!.id, run, onBase } = check;
      const { grade, lines = [] } = watched.get(id) ?? {};
      if (!onBase || !grade || cannotRunCode(run.command)) continue;
      const ranChange = grade === "tested" &&
        (lines.length === 0 || lines.some(({ program }) => inCode.has(program.path)));
      if (ranChange && !(onBranch && await onlyOldTestsFailed(scratch, onBase))) continue;
      const probe = { command: run.command, label: `Question 2, ${id}`, cutOffBy: run };
      const again = await scratch.runner.retry(await treeForRed(scratch, check), probe);
      if (!passesOnBase({ ...check, onBase: again })) continue;
      // A branch needs no red, so there the flake only takes its red away.
      flakes.push(...flakeIn(again, "the code before the work", { id, isOld: onBranch }));
    }
    return flakes;
  },
  note: (flakes) => ({
    ...JUDGED.note(flakes),
    items: flakes.map(({ id }) => ({ id: id!, basis: undefined, grade: undefined, tests: undefined })),
  }),
};
