// Question 4: is the new code fitted to its tests, and would they notice if it broke?
import { findFittedCode } from "../../fitted/fitted_code.ts";
import { type Emptying, tryEmptied } from "../../fitted/hollow.ts";
import { type MutationScore, tryMutants } from "../../fitted/mutation.ts";
import { count } from "../../words.ts";
import type { ScratchPlan } from "../plan.ts";
import { hollowTest, MUTATION_RULES, notExamined, OVERFITTING_RULES } from "../rules/not_overfitted.ts";
import type { Earlier, Stage } from "../stage.ts";
import { readWork } from "./read_work.ts";
import { watchedRuns } from "./watched_runs.ts";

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
    exceptions: trials.flatMap(({ item: { id }, untried }) =>
      untried
        ? [{ kind: "nothing-to-empty", id, message: `The red of ${id} was only a load error, and ${untried}` }]
        : []
    ),
  }),
};

/** The ids of the items whose `hollow-test` error stands. */
export function hollowItems({ errors }: Earlier): Set<string | undefined> {
  return new Set(errors.filter(({ code }) => code === "hollow-test").map(({ id }) => id));
}

/** Mutation testing, with `--deep`. */
export const mutation: Stage<ScratchPlan, MutationScore[]> = {
  observe({ mutantsPerItem }, earlier) {
    const read = earlier.seenBy(readWork);
    if (!read || !mutantsPerItem) return undefined;
    // A test that misses an empty function would miss every mutant too.
    const hollow = earlier.seenBy(hollowTests)?.filter(({ survived }) => survived).map(({ item }) => item) ?? [];
    const watched = new Map(
      earlier.seenBy(watchedRuns)?.items.filter(({ ran, grade }) => ran && grade !== "unwatched")
        .map(({ item, lines }) => [item, new Set(lines.map(({ program, line }) => `${program.path}:${line}`))]),
    );
    const items = read.work.items.filter((item) => !hollow.includes(item));
    return tryMutants(read.work, read.parsed, { items, budget: mutantsPerItem, watched });
  },
  rules: MUTATION_RULES,
  note(scores) {
    const killed = scores.reduce((sum, { killed }) => sum + killed, 0);
    const tried = killed + new Set(scores.flatMap(({ survivors }) => survivors)).size;
    return { remarks: [`${killed} of ${count(tried, "mutant")} killed`] };
  },
};
