import type { Finding } from "../../finding.ts";
import { jobCommands } from "../../job/contract.ts";
import type { Job } from "../../job/job.ts";
import { Trees } from "../../tree/trees.ts";
import { runStages } from "../pipeline.ts";
import type { CommandPlan } from "../plan.ts";
import { attestations, attestedCommands } from "../stages/attestations.ts";
import { passesNow } from "../stages/passes_now.ts";
import { baseMissing, setup } from "../stages/scratch_ready.ts";
import { seal } from "../stages/seal.ts";
import { IN_PLACE } from "./job.ts";
import { commandPlan, restoreBases, usesScratch, withScratch } from "./job_commands.ts";

function recheckPlan(job: Job): CommandPlan & { job: Job } {
  const plan = commandPlan(job, {});
  return { ...plan, proofs: plan.proofs.filter(({ verdict }) => plan.mode === "known" || verdict === "PASS") };
}

/** Every command that `recheckJob` may run. */
export function recheckCommands(job: Job): string[] {
  const { setup } = job.contract;
  return [
    ...recheckPlan(job).proofs.map(({ command }) => command),
    ...attestedCommands(job).map(({ command }) => command),
    ...jobCommands(job.contract),
    ...setup ? [setup] : [],
  ];
}

/** Question 1 alone: does what the job proved still hold? It writes nothing to the job. */
export async function recheckJob(job: Job): Promise<{ findings: Finding[]; stopped: boolean }> {
  const plan = recheckPlan(job);
  if (plan.mode === "known") return runStages(plan, [seal, passesNow]);
  const trees = await Trees.open(job.root, job.state);
  if (!usesScratch(job)) return runStages({ ...plan, trees }, [seal, ...IN_PLACE, attestations]);
  const missingBase = await restoreBases(job, trees);
  if (missingBase) return runStages({ ...plan, missingBase }, [seal, baseMissing]);
  const { tree: head } = await trees.snapshot();
  return withScratch(
    job,
    { trees, head },
    {},
    (scratch) => runStages({ ...plan, ...scratch }, [seal, setup, passesNow, attestations]),
  );
}
