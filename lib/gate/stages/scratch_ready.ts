import type { Draft } from "../../rule.ts";
import type { ScratchPlan } from "../plan.ts";
import { type FailedSetup, frozenSourceMissing, setupFailed } from "../rules/scratch_ready.ts";
import { type Stage, withoutErrors } from "../stage.ts";

/** For a job whose base could not be rebuilt, so that there is no scratch folder to plan with. */
export const baseMissing: Stage<{ missingBase: Draft }, Draft> = {
  observe: ({ missingBase }) => missingBase,
  rules: [frozenSourceMissing],
};

/** Does `--setup` succeed on head? */
export const setup: Stage<ScratchPlan, FailedSetup> = {
  async observe({ scratch: { runner, head, advice }, proofs, oracle, suite }, earlier) {
    if (withoutErrors(proofs, earlier).length === 0 && !oracle && !suite) return undefined;
    await runner.enter(head);
    const run = runner.failedSetup(head);
    return run && { run, advice: advice(run) };
  },
  rules: [setupFailed],
};

/** Notes each check file that counts as source because an item names it as its fix. */
export const scriptsAsFix: Stage<ScratchPlan, { id: string; path: string }[]> = {
  observe: ({ proofs, scratch: { checkFiles } }, earlier) =>
    withoutErrors(proofs, earlier).flatMap(({ id, deliverables }) =>
      [...new Set(deliverables)].filter(checkFiles.mayBeDeliverable).map((path) => ({ id, path }))
    ),
  rules: [],
  note: (scripts) => ({
    exceptions: scripts.map(({ id, path }) => (
      {
        kind: "script-as-fix",
        id,
        message: `${path} counts as source and not as a check, since it is named as the fix`,
      }
    )),
  }),
};
