import type { Job } from "../../job/job.ts";
import { unlessBlind } from "../../proof/blind_search.ts";
import { observed } from "../../proof/check_run.ts";
import type { CommandPlan } from "../plan.ts";
import { attestationFailed, type AttestedRun } from "../rules/attestations.ts";
import { type Stage, withoutErrors } from "../stage.ts";
import { removalsOf } from "./passes_now.ts";

export function attestedCommands({ ledger }: Job): { id: string; command: string; location: string }[] {
  return ledger.items.flatMap(({ id, latest }) => {
    const command = latest?.attestation?.command;
    return latest && command !== undefined ? [{ id, command, location: latest.location }] : [];
  });
}

/** Do the commands of attested items pass on head? They were never red, so no other question applies. */
export const attestations: Stage<CommandPlan & { job: Job }, { runs: AttestedRun[]; unchecked: number }> = {
  async observe(plan, earlier) {
    const attested = plan.job.ledger.items.flatMap(({ latest }) => latest?.attestation ?? []);
    if (attested.length === 0) return undefined;
    const planned = withoutErrors(attestedCommands(plan.job), earlier);
    const ran = await plan.runOnHead(planned.map(({ id, command }) => ({ command, label: `Question 1, ${id}` })));
    const runs = await Promise.all(planned.map(async ({ id, location }, at) => {
      const run = await unlessBlind(ran[at]!, removalsOf(plan));
      return { id, location, run, advice: run.passed ? undefined : plan.scratch?.advice(run) };
    }));
    return { runs, unchecked: attested.filter(({ command }) => command === undefined).length };
  },
  rules: [attestationFailed],
  note: ({ runs, unchecked }) => ({
    items: runs.map(({ id, run }) => ({ id, runs: [observed("today", run)] })),
    remarks: unchecked > 0 ? [`${unchecked} for a person to check`] : [],
  }),
};
