import { inRecordedOrder } from "../ledger/fold.ts";
import { ownCheckHint } from "../ledger/next_step.ts";
import { isCheckByName } from "../proof/check_names.ts";
import { failedTests, testNames } from "../proof/failures.ts";
import { stagesOf } from "../proof/syntax.ts";
import type { TestCase } from "../runners/test_report.ts";
import type { Proven } from "./question_two.ts";
import type { Tally } from "./tally.ts";
import { sameFile } from "./waivers.ts";

/** The failures that tell a proof apart. A file that does not load fails alike for every test in it. */
function assertionsFailedIn({ red }: Proven): TestCase[] {
  return failedTests(red).filter(({ loadError }) => !loadError);
}

/** The files that a proof failed in, by its runner's word or else by its command. */
function filesOf(item: Proven): string[] {
  const reported = assertionsFailedIn(item).flatMap(({ file }) => file ?? []);
  if (reported.length > 0) return reported;
  return stagesOf(item.command).flatMap(({ words }) => words).filter((word) =>
    /\.\w+$/.test(word) && isCheckByName(word)
  );
}

/** Some runners leave the file out of a test's id, so two tests of one name may still be two tests. */
function inOtherFiles(a: Proven, b: Proven): boolean {
  const [ours, theirs] = [filesOf(a), filesOf(b)];
  return ours.length > 0 && theirs.length > 0 &&
    !ours.some((file) => theirs.some((other) => sameFile(file, other)));
}

/** Fails each proof that is red in exactly the tests of an earlier one, and gives the rest. */
export function findSharedTests(
  proven: readonly Proven[],
  baseOf: (id: string) => string,
  tally: Tally,
): Proven[] {
  const keysOf = (item: Proven): string[] =>
    [...new Set(assertionsFailedIn(item).map(({ id }) => `${baseOf(item.id)} ${id}`))].sort();
  const owners = new Map<string, Proven[]>();
  const own = inRecordedOrder(proven).filter((item) => {
    const key = keysOf(item).join("\n");
    const earlier = owners.get(key) ?? [];
    const twin = key === "" ? undefined : earlier.find((other) => !inOtherFiles(item, other));
    if (twin) {
      const message = `On the frozen source its proof fails in the same tests as that of ${twin.id}: ${
        testNames(assertionsFailedIn(item))
      }`;
      tally.fail("same-failing-tests", {
        id: item.id,
        message,
        hint: ownCheckHint(item.id),
        location: item.standing.location,
      });
    } else if (key !== "") owners.set(key, [...earlier, item]);
    return !twin;
  });

  const narrowest = new Map<string, number>();
  for (const keys of own.map(keysOf)) {
    for (const key of keys) narrowest.set(key, Math.min(keys.length, narrowest.get(key) ?? Infinity));
  }
  for (const item of own) {
    const keys = keysOf(item);
    if (keys.length === 0 || keys.some((key) => narrowest.get(key) === keys.length)) continue;
    const message = "Every test that makes its proof red belongs to a narrower proof of another item";
    tally.warn("no-test-of-its-own", {
      id: item.id,
      message,
      hint: ownCheckHint(item.id),
      location: item.standing.location,
    });
  }
  return own;
}
