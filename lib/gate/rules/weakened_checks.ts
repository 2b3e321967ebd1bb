import type { Loosening } from "../../loosening/loosening.ts";
import type { LostTest } from "../../test_quality/lost_tests.ts";
import type { Strength } from "../../test_quality/strength.ts";
import type { WrittenTest } from "../../test_quality/tests_in.ts";
import type { WeakTests } from "../../test_quality/weak_tests.ts";
import { count, listSome, shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";
import { placesAt } from "../waivers.ts";

const MOST_SHOWN = 8;

function detailOf(lines: string[]): string {
  const more = lines.length > MOST_SHOWN ? [`and ${lines.length - MOST_SHOWN} more`] : [];
  return [...lines.slice(0, MOST_SHOWN), ...more].join("\n");
}

export const checkLoosened: GateRule<Loosening[]> = {
  code: "check-loosened",
  severity: "warning",
  summary: "No CI step is removed, no lint, type or coverage setting is relaxed, and no blanket suppression is added",
  why: "A check that asks less turns green with nothing mended, and stays blind to later faults",
  *check(loosenings) {
    for (const [path, all] of Map.groupBy(loosenings, ({ path }) => path)) {
      const placeOf = ({ line }: Loosening): string => line ? `${path}:${line}` : path;
      const [first] = all as [Loosening];
      yield {
        message: `A check asks less than it did: ${first.what}${all.length > 1 ? `, and ${all.length - 1} more` : ""}`,
        hint: "Put the check back and mend what it reports, or silence one named rule on one line, with a reason",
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
  why: "The suite stays green, and nothing holds the code to what that test asked",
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
  summary: "An item's tests assert more than truth, a type, or that nothing throws",
  why: "Such a test goes from red to green for nearly any result, right or wrong",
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
      hint: "Let it run, and make it pass",
      location: program.locate(code),
      places: placesAt(program.locate(code), name),
    })),
};
