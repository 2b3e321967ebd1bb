import type { Finding } from "../finding.ts";
import { jobCommands } from "../job/contract.ts";
import type { Job } from "../job/job.ts";
import { isJudged } from "../ledger/rule.ts";
import { Trees } from "../tree/trees.ts";
import { type Provable, provableItems } from "./check_records.ts";
import { checkSeal } from "./contract_terms.ts";
import { askInPlace } from "./in_place.ts";
import { commandsToRun, restoreBases, usesScratch, withHearing } from "./job_gate.ts";
import { askQuestionOne } from "./question_one.ts";
import { Tally } from "./tally.ts";

function itemsToRecheck({ ledger, contract }: Job): Provable[] {
  const judged = ledger.items.filter(isJudged).filter(({ standing }) =>
    contract.mode === "known" || standing.verdict === "PASS"
  );
  return provableItems({ judged }, new Tally());
}

/** Every command that `recheckJob` may run. */
export function commandsOf(job: Job): string[] {
  const { setup } = job.contract;
  return [
    ...itemsToRecheck(job).map(({ command }) => command),
    ...jobCommands(job.contract),
    ...setup ? [setup] : [],
  ];
}

/** Question 1 alone: does what the job proved still hold? It writes nothing to the job. */
export async function recheckJob(job: Job): Promise<Finding[]> {
  const tally = new Tally();
  checkSeal(job, undefined, tally);
  if (job.sealProblem) return tally.findings;
  const commands = commandsToRun(job, itemsToRecheck(job));
  if (!usesScratch(job)) {
    await askInPlace(job, commands, {}, tally);
    return tally.findings;
  }
  const trees = await Trees.open(job.root, job.state);
  if (await restoreBases(job, trees, tally)) {
    await withHearing(
      job,
      trees,
      (await trees.snapshot()).tree,
      {},
      tally,
      (hearing) => askQuestionOne(hearing, commands),
    );
  }
  return tally.findings;
}
