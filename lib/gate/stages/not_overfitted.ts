// Question 4: is the new code overfitted to its tests, and would they fail if it broke?
import { findFittedCode } from "../../fitted/fitted_code.ts";
import { type Emptying, tryEmptied } from "../../fitted/emptying.ts";
import type { ScratchPlan } from "../plan.ts";
import { hollowTest, notExamined, OVERFITTING_RULES } from "../rules/not_overfitted.ts";
import type { Earlier, Stage } from "../stage.ts";
import { readWork } from "./read_work.ts";

export const notOverfitted: Stage<ScratchPlan, ReturnType<typeof findFittedCode>> = {
  observe(_plan, earlier) {
    const read = earlier.seenBy(readWork);
    return read && findFittedCode(read.work, read.parsed);
  },
  rules: [...OVERFITTING_RULES, notExamined],
};

export const hollowTests: Stage<ScratchPlan, Emptying[]> = {
  observe(_plan, earlier) {
    const read = earlier.seenBy(readWork);
    return read && tryEmptied(read.work, read.parsed);
  },
  rules: [hollowTest],
  note: (trials) => ({
    exceptions: trials.flatMap(({ item: { id, redWasLoadError }, untried }) =>
      untried
        ? [{
          kind: "nothing-to-empty",
          id,
          message: redWasLoadError
            ? `Before the work, the proof of ${id} failed only because something did not load, and ${untried}`
            : `Its proof is the tests that are named after it, and ${untried}`,
        }]
        : []
    ),
  }),
};

/** The ids of the items whose `hollow-test` error stands. */
export function hollowItems({ errors }: Earlier): Set<string | undefined> {
  return new Set(errors.filter(({ code }) => code === "hollow-test").map(({ id }) => id));
}
