import { type CheckRun, detailOf, howItFailed } from "../../proof/check_run.ts";
import { testNames } from "../../proof/failures.ts";
import type { TestCase } from "../../runners/test_report.ts";
import { shorten } from "../../words.ts";
import type { GateDraft, GateRule } from "../rule.ts";

/** A check that failed, and did better when it ran again on the same tree. */
export interface Flake {
  /** The item whose proof it is. */
  id?: string;
  /** That tree, in words. */
  where: string;
  failed: CheckRun;
  /** The tests that failed only once, where the runner names them. */
  tests: TestCase[];
  /** It is no check of the work: base has those tests too. */
  isOld: boolean;
}

export function describeFlake({ where, failed, tests }: Flake): string {
  const result = tests.length > 0 ? `failed in ${testNames(tests)}` : howItFailed(failed);
  return `On ${where}, \`${shorten(failed.command)}\` ${result}, but not when it ran again`;
}

function draftOf(flake: Flake, hint: string): GateDraft {
  const { id, failed, tests } = flake;
  return { id, message: describeFlake(flake), detail: detailOf(failed, tests), hint, location: tests[0]?.file };
}

export const flakyTest: GateRule<Flake[]> = {
  code: "flaky",
  severity: "warning",
  advisory: true,
  summary: "A check gives the same result each time that it runs on the same code",
  why: "A check that fails in the scratch tree is run once more. If it then does better, it is flaky. For an old " +
    "test this is a warning and an exception, since the work may not be to blame. For a proof or a new test it is " +
    "an error that cannot be waived, since it may have gone from red to green by luck. A proof that was not seen to " +
    "run any changed code is also run twice on the code before the work. Two runs catch a flaky test only by " +
    "chance, and --in-place runs nothing twice",
  check: (flakes) =>
    flakes.filter(({ isOld }) => isOld).map((flake) =>
      draftOf(flake, "Make sure that the work did not make it flaky, and tell whoever maintains that test")
    ),
};

/** The same code as an error, which no waiver answers. */
export const flakyProof: GateRule<Flake[]> = {
  ...flakyTest,
  severity: "error",
  advisory: false,
  check: (flakes) =>
    flakes.filter(({ isOld }) => !isOld).map((flake) =>
      draftOf(
        flake,
        "A flaky check proves nothing. Remove what varies, such as the clock, a random number or shared state",
      )
    ),
};
