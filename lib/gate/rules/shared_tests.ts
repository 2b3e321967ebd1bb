import { ownCheckHint } from "../../ledger/next_step.ts";
import { isCheckByName } from "../../proof/check_names.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { failedTests, testNames } from "../../proof/failures.ts";
import { simpleCommandsOf } from "../../proof/syntax.ts";
import type { TestCase } from "../../runners/test_report.ts";
import { sameFile } from "../../system/paths.ts";
import type { PlannedProof } from "../plan.ts";
import type { GateRule } from "../rule.ts";

/** A proof that passes on head, and its run on base, where it does not. */
export interface Proven extends PlannedProof {
  run: CheckRun;
  onBase: CheckRun;
}

/** The failures that tell a proof apart. A file that does not load fails alike for every test in it. */
function assertionsFailedIn({ onBase }: Proven): TestCase[] {
  return failedTests(onBase).filter(({ loadError }) => !loadError);
}

/** The files that a proof failed in, by its runner's word or else by its command. */
function filesOf(item: Proven): string[] {
  const reported = assertionsFailedIn(item).flatMap(({ file }) => file ?? []);
  if (reported.length > 0) return reported;
  return simpleCommandsOf(item.command).flatMap(({ words }) => words).filter((word) =>
    /\.\w+$/.test(word) && isCheckByName(word)
  );
}

/** Some runners leave the file out of a test's id, so two tests of one name may still be two tests. */
function inOtherFiles(a: Proven, b: Proven): boolean {
  const [ours, theirs] = [filesOf(a), filesOf(b)];
  return ours.length > 0 && theirs.length > 0 &&
    !ours.some((file) => theirs.some((other) => sameFile(file, other)));
}

function keysOf(item: Proven): string[] {
  return [...new Set(assertionsFailedIn(item).map(({ id }) => `${item.base?.tree} ${id}`))].sort();
}

/** For each proof that is red in exactly the tests of an earlier one, that earlier one. */
export function twinsAmong(proven: readonly Proven[]): Map<Proven, Proven> {
  const owners = new Map<string, Proven[]>();
  const twins = new Map<Proven, Proven>();
  for (const item of proven.toSorted((a, b) => a.order - b.order)) {
    const key = keysOf(item).join("\n");
    const earlier = owners.get(key) ?? [];
    const twin = earlier.find((other) => !inOtherFiles(item, other));
    if (twin) twins.set(item, twin);
    else if (key !== "") owners.set(key, [...earlier, item]);
  }
  return twins;
}

export const SHARED_TESTS_RULES: GateRule<Proven[]>[] = [{
  code: "same-failing-tests",
  severity: "error",
  summary: "No two proofs fail in exactly the same tests",
  why: "Two commands that fail in the same tests on the code before the work are one proof, and one proof cannot " +
    "show two items. A test file that does not load is not compared, since it fails alike for every test in it",
  *check(proven) {
    for (const [item, twin] of twinsAmong(proven)) {
      const tests = testNames(assertionsFailedIn(item));
      const message =
        `On the code before the work, its proof fails in the same tests as the proof of ${twin.id}: ${tests}`;
      yield { id: item.id, message, hint: ownCheckHint(item.id), location: item.location };
    }
  },
}, {
  code: "no-test-of-its-own",
  severity: "warning",
  summary: "Each proof fails in at least one test that is not another item's proof",
  why: "A wide command, such as a whole test file, may fail on the code before the work only because of other " +
    "items' tests. Then it shows nothing about its own item",
  *check(proven) {
    const twins = twinsAmong(proven);
    const own = proven.filter((item) => !twins.has(item));
    const narrowest = new Map<string, number>();
    for (const keys of own.map(keysOf)) {
      for (const key of keys) narrowest.set(key, Math.min(keys.length, narrowest.get(key) ?? Infinity));
    }
    for (const item of own) {
      const keys = keysOf(item);
      if (keys.length === 0 || keys.some((key) => narrowest.get(key) === keys.length)) continue;
      const message = "Before the work, its proof fails only in tests that are the proofs of other items";
      yield { id: item.id, message, hint: ownCheckHint(item.id), location: item.location };
    }
  },
}];
