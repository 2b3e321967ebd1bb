import { layoutOf } from "../../code/layout.ts";
import type { Shortcuts } from "../../fitted/mutant_trials.ts";
import { type MutationScore, tryMutants } from "../../fitted/mutation.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { inOneProcess, shortcutFor } from "../../proof/hooked_run.ts";
import { count } from "../../words.ts";
import type { Scratch, ScratchPlan } from "../plan.ts";
import { MUTATION_RULES } from "../rules/not_overfitted.ts";
import type { Stage } from "../stage.ts";
import { hollowTests } from "./not_overfitted.ts";
import { readWork } from "./read_work.ts";
import { type WatchedItem, watchedRuns } from "./watched_runs.ts";

function shortcutsIn({ runner }: Scratch, onHead: Map<string, CheckRun>, seen: readonly WatchedItem[]): Shortcuts {
  const reach = new Map(seen.map(({ item, reachedBy }) => [item, reachedBy]));
  return {
    testsReaching(item, { program, span }) {
      const statement = layoutOf(program).lines.get(program.lineOf(span.from));
      return (statement && reach.get(item)?.get(statement)) ?? [];
    },
    runOf: ({ id }, likely) => shortcutFor(runner, onHead.get(id)!, likely),
    inOneProcess: ({ id }, mutants) => inOneProcess(runner, onHead.get(id)!, mutants),
  };
}

/** Mutation testing, with `--deep`. */
export const mutation: Stage<ScratchPlan, MutationScore[]> = {
  observe({ mutantsPerItem, scratch }, earlier) {
    const read = earlier.seenBy(readWork);
    if (!read || !mutantsPerItem) return undefined;
    // A test that misses an empty function would miss every mutant too.
    const hollow = earlier.seenBy(hollowTests)?.filter(({ survived }) => survived).map(({ item }) => item) ?? [];
    const { items: seen = [], code } = earlier.seenBy(watchedRuns) ?? {};
    const watched = new Map(
      seen.filter(({ ran, grade }) => ran && grade !== "unwatched").map(({ item, ran, lines }) => {
        const mayRun = item.isNamed ? code!.lines.filter(({ statement }) => ran!.has(statement)) : lines;
        return [item, new Set(mayRun.map(({ program, line }) => `${program.path}:${line}`))];
      }),
    );
    const items = read.work.items.filter((item) => !hollow.includes(item));
    return tryMutants(read.work, read.parsed, {
      items,
      budget: mutantsPerItem,
      watched,
      shortcuts: shortcutsIn(scratch, read.onHead, seen),
    });
  },
  rules: MUTATION_RULES,
  note(scores) {
    const killed = scores.reduce((sum, { killed }) => sum + killed, 0);
    const tried = killed + new Set(scores.flatMap(({ survivors }) => survivors)).size;
    return { remarks: [`${killed} of ${count(tried, "mutant")} killed`] };
  },
};
