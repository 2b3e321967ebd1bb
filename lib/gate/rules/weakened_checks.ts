import type { Loosening } from "../../loosening/loosening.ts";
import type { LostTest } from "../../test_quality/lost_tests.ts";
import type { Strength } from "../../test_quality/strength.ts";
import type { WrittenTest } from "../../test_quality/tests_in.ts";
import type { WeakTests } from "../../test_quality/weak_tests.ts";
import { count, listSome, shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";
import { placesAt } from "../../waivers.ts";

const MOST_SHOWN = 8;

function detailOf(lines: string[]): string {
  const more = lines.length > MOST_SHOWN ? [`and ${lines.length - MOST_SHOWN} more`] : [];
  return [...lines.slice(0, MOST_SHOWN), ...more].join("\n");
}

export const checkLoosened: GateRule<Loosening[]> = {
  code: "check-loosened",
  severity: "warning",
  summary: "No CI step is removed, no lint, type or coverage setting is relaxed, and no blanket suppression is added",
  why: "A check that asks less passes with nothing fixed, and misses later bugs too. The gate looks in CI " +
    "workflows, hooks, scripts and makefiles for a step that is gone or can no longer fail. It looks in the " +
    "settings of common linters, type checkers and coverage tools for a relaxed limit or rule, and in code for a " +
    "suppression that names no rule or covers a whole file. It leaves alone a step or setting that only moved, a " +
    "step that another tool replaced, the first settings of a new tool, settings for test files alone, and " +
    "generated files. A suppression of one named rule on one line is accepted with a reason, and without one unless " +
    "a proof, the oracle or the suite calls such a tool. The gate does not see a setting that is computed or " +
    "inherited, nor that a removed step still runs from a file which did not change",
  *check(loosenings) {
    for (const [path, all] of Map.groupBy(loosenings, ({ path }) => path)) {
      const placeOf = ({ line }: Loosening): string => line ? `${path}:${line}` : path;
      const [first] = all as [Loosening];
      yield {
        message: `A check asks less than it did: ${first.what}${all.length > 1 ? `, and ${all.length - 1} more` : ""}`,
        hint: "Put the check back and fix what it reports, or silence one named rule on one line, with a reason",
        location: placeOf(first),
        detail: all.length > 1 ? detailOf(all.map((each) => `${placeOf(each)}  ${each.what}`)) : undefined,
      };
    }
  },
};

const HOW_LOST: Record<LostTest["how"], string> = {
  "gone": "is gone",
  "skipped": "is skipped",
  "may-skip": "is skipped on a new condition",
  "emptied": "no longer asserts a value",
  "thinned": "lost some of its assertions",
};

/** Old tests that still pass, and that the test settings in a manifest no longer run. */
export interface LeftOut {
  manifest: string;
  tests: number;
}

export const testRemoved: GateRule<{ lost: LostTest[]; leftOut?: LeftOut }> = {
  code: "test-removed",
  severity: "warning",
  summary: "No old test that would still pass is deleted, skipped or stripped of its assertions",
  why: "The suite stays green, and nothing checks any more what that test checked. A test also counts as removed " +
    "where a new `.only` or the test settings in a manifest leave it out. A skip on a condition counts only where " +
    "the suite now skips more. This is not reported for a test that was moved, renamed or turned into rows of a " +
    "table, or that used a function, type or file which the work removed. An old test that fails is reported as " +
    "old-checks-broken instead. The gate does not see a row removed from a table of cases, a wider tolerance, a " +
    "regenerated snapshot or a weakened doctest",
  waivedBy: ["code", "path"],
  *check({ lost, leftOut }) {
    if (leftOut) {
      yield {
        message: `The new test settings leave out ${count(leftOut.tests, "old test")} that would still pass`,
        hint: "Put the settings back",
        location: leftOut.manifest,
      };
    }
    for (const [path, all] of Map.groupBy(lost, ({ test }) => test.program.path)) {
      const lines = all.map(({ test, how }) => `"${shorten(test.name, 80)}" ${HOW_LOST[how]}`);
      const [{ now }] = all as [LostTest];
      const names = listSome(all.map(({ test }) => `"${shorten(test.name, 40)}"`), 3);
      yield {
        message: all.length === 1
          ? `The old test ${lines[0]}`
          : `${count(all.length, "old test")} no longer check what they did: ${names}`,
        hint: `Put ${all.length === 1 ? "it" : "them"} back`,
        location: now?.program.path === path ? now.program.locate(now.code) : path,
        detail: all.length > 1 ? detailOf(lines) : undefined,
        // Waivers were applied test by test.
        places: [],
        offer: { question: "Is this change to old tests intended?" },
      };
    }
  },
};

const ASSERTED: Record<Strength, string> = {
  "truth": "that there is a result",
  "type": "a type",
  "no-throw": "that nothing throws",
  "value": "a value",
};

export const weakTest: GateRule<WeakTests[]> = {
  code: "weak-test",
  severity: "warning",
  summary: "An item's tests assert more than that there is a result, that it has some type, or that nothing throws",
  why: "Such a test goes from red to green for nearly any result, right or wrong. One stronger assertion clears the " +
    "item: a comparison, the result of a predicate, an expected error, a mock's calls, a snapshot, a helper that " +
    "asserts, or anything that `lc` does not understand. So does a claim that is about a crash or a type. On a " +
    "branch, a test may just call code that used to crash. A test that was written for an item and is always " +
    "skipped gets this warning too",
  check: (weak) =>
    weak.map(({ id, tests, strengths }) => {
      const { program, code, name } = tests[0]!.test;
      const lines = tests.flatMap(({ test, assertions }) =>
        (assertions.length > 0 ? assertions : [test]).map(({ code }) =>
          `${test.program.locate(code)}  ${shorten(test.program.line(test.program.lineOf(code.from)), 120)}`
        )
      );
      const subject = tests.length === 1
        ? `The test "${shorten(name, 80)}" asserts`
        : `Its ${tests.length} tests assert`;
      return {
        id,
        message: `${subject} only ${strengths.map((strength) => ASSERTED[strength]).join(", and ")}`,
        hint: "Assert the value that the code has to give, so that a wrong one fails",
        location: program.locate(code),
        places: placesAt(program.locate(code), name),
        detail: detailOf([...new Set(lines)]),
      };
    }),
};

export const skippedNewTest: GateRule<{ id: string; test: WrittenTest }[]> = {
  ...weakTest,
  check: (skipped) =>
    skipped.map(({ id, test: { program, code, name } }) => ({
      id,
      message: `The new test "${shorten(name, 80)}" is skipped, so it asserts nothing`,
      hint: "Make the test run and pass",
      location: program.locate(code),
      places: placesAt(program.locate(code), name),
    })),
};
