// This folder says, for each kind of run, what the gate is to check and which stages it goes through.
import type { Trial } from "../../challenge/stored_run.ts";
import { treesOf } from "../../job/base_tree.ts";
import { type Job, lastRun } from "../../job/job.ts";
import { followUpstream } from "../../job/upstream.ts";
import type { Conclusion } from "../../result.ts";
import { deniedCodes } from "../codes.ts";
import { conclude, type ResultOutline } from "../conclude.ts";
import { type CommonOptions, keepingFor, type LedgerFlags, mutantsPerItem } from "../options.ts";
import { type Outcome, runStages } from "../pipeline.ts";
import { attestations } from "../stages/attestations.ts";
import { auditChecks, loadedChecks } from "../stages/audit_checks.ts";
import { baseHistory } from "../stages/base_history.ts";
import { challenges, recordedChallenges } from "../stages/challenges.ts";
import { noExceptions } from "../stages/exceptions.ts";
import { proofsFailBefore, proofsRanTests } from "../stages/fails_before.ts";
import { flagOracle, passesNow } from "../stages/passes_now.ts";
import { recordedRed } from "../stages/recorded_red.ts";
import { onTrust, records } from "../stages/records.ts";
import { baseMissing } from "../stages/scratch_ready.ts";
import { seal } from "../stages/seal.ts";
import { sourceDocument } from "../stages/source_document.ts";
import { termsOf } from "./contract_terms.ts";
import { commandPlan, restoreBases, usesScratch, withScratch } from "./job_commands.ts";
import { outlineOf } from "./outline.ts";
import { QUESTIONS } from "./questions.ts";

export interface JobGateOptions extends CommonOptions, LedgerFlags {
  /** A seal that the job has to have, or to have grown from. */
  seal?: string;
}

const RECORDS = [records, sourceDocument];
/** What a job promises besides its proofs. */
const COMMITMENTS = [attestations, auditChecks];
const CLOSING = [flagOracle, noExceptions];

/** In place, the recorded reds stand in for the runs on base. */
export const IN_PLACE = [passesNow, proofsRanTests, proofsFailBefore, recordedRed];

function jobOutline(job: Job, groupBy: string | undefined): ResultOutline {
  const outline = { ...outlineOf(job.ledger, job.contract.mode, groupBy), job: job.name, seal: job.seal };
  for (const item of outline.items) {
    item.runs = (["red", "green"] as const).flatMap((role) => {
      const run = lastRun(job, item.id, role, item.proof);
      if (!run) return [];
      const { command, exit, passed, ms, time, tail } = run;
      return [{ role, command, exit, passed, ms, time, tail }];
    });
  }
  return outline;
}

/** Picks the stages for this kind of job, and runs them. It also gives the tree that they judged, if any. */
async function runJob(job: Job, options: JobGateOptions, runsCommands: boolean): Promise<[Outcome, string?]> {
  const { contract, ledger } = job;
  const ranAsPartOfTheJob = runsCommands && [contract.oracle, contract.suite].includes(options.oracleCmd);
  const plan = {
    ...commandPlan(job, options),
    deny: [...contract.deny ?? [], ...deniedCodes(options.deny)],
    strict: options.strict,
    pin: options.seal,
    ledger,
    terms: await termsOf(job, options, runsCommands),
    citationRoot: job.root,
    flags: ranAsPartOfTheJob ? {} : options,
    mutantsPerItem: mutantsPerItem(options),
  };
  if (!runsCommands) return [await runStages(plan, [seal, ...RECORDS, onTrust, recordedChallenges, ...CLOSING])];

  const trees = await treesOf(job);
  if (!usesScratch(job)) {
    const questions = contract.mode === "done" ? IN_PLACE : [passesNow, loadedChecks];
    return [
      await runStages({ ...plan, trees }, [seal, ...RECORDS, ...questions, ...COMMITMENTS, ...CLOSING]),
      (await trees.snapshot()).tree,
    ];
  }
  const missingBase = await restoreBases(job, trees);
  if (missingBase) return [await runStages({ ...plan, missingBase }, [seal, baseMissing, ...RECORDS, ...CLOSING])];

  const { tree: head } = await trees.snapshot();
  const deleted = new Set(
    (await trees.diff(contract.frozen.tree, head)).filter(({ after }) => !after).map(({ path }) => path),
  );
  const outcome = await withScratch(
    job,
    { trees, head },
    { ...options, keeping: keepingFor(options) },
    (scratch) =>
      runStages({ ...plan, ...scratch, deleted }, [
        seal,
        ...RECORDS,
        ...QUESTIONS,
        ...COMMITMENTS,
        challenges,
        baseHistory,
        ...CLOSING,
      ]),
  );
  return [outcome, head];
}

/** The gate on a job. It gives the tree that it judged, unless it ran nothing. */
export async function checkJob(
  job: Job,
  options: JobGateOptions,
  runsCommands: boolean,
): Promise<Conclusion & { tree?: string; trials: Trial[] }> {
  const [outcome, tree] = await runJob(runsCommands ? await followUpstream(job) : job, options, runsCommands);
  const { oracle, suite } = job.contract;
  const leftUnrun = !runsCommands && options.oracleCmd === undefined && (oracle ?? suite) !== undefined;
  const outline = { ...jobOutline(job, options.groupBy), remarks: leftUnrun ? ["oracle not run"] : [] };
  return { ...conclude(outline, outcome, options), tree, trials: outcome.seenBy(challenges)?.trials ?? [] };
}
