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
  return `On ${where}, \`${shorten(failed.command)}\` ${result}, and did not when it ran again`;
}

function draftOf(flake: Flake, hint: string): GateDraft {
  const { id, failed, tests } = flake;
  return { id, message: describeFlake(flake), detail: detailOf(failed, tests), hint, location: tests[0]?.file };
}

export const flakyTest: GateRule<Flake[]> = {
  code: "flaky",
  severity: "warning",
  advisory: true,
  summary: "A check gives the same result on the same tree. For a proof or a new test, this is an error",
  why: "A flaky proof goes from red to green by luck. A flaky old test is not the work's fault, but may hide one",
  check: (flakes) =>
    flakes.filter(({ isOld }) => isOld).map((flake) =>
      draftOf(flake, "Make sure that the work did not make it flaky, and tell whoever keeps that test")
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
        "A flaky check proves nothing. Take out what varies, such as the clock, a random number or shared state",
      )
    ),
};
