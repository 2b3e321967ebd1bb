import { restoreOrExplain } from "../job/frozen.ts";
import { baseTreeOf, type Job, lastRun } from "../job/job.ts";
import { checkFilesOf, deliverablesOf, withJobLab } from "../job/job_lab.ts";
import { isSettledIn } from "../ledger/fold.ts";
import { scratchAdvice } from "../proof/scratch_advice.ts";
import { Trees } from "../tree/trees.ts";
import { checkRecords, type Provable, provableItems, takeOnTrust } from "./check_records.ts";
import { conclude } from "./conclude.ts";
import { checkSeal, termsOf } from "./contract_terms.ts";
import { findEditedChecks } from "./edited_checks.ts";
import { type LedgerFlags, runFlagOracle, type RunOptions } from "./flags.ts";
import type { Hearing } from "./hearing.ts";
import { askInPlace } from "./in_place.ts";
import { askQuestionFour } from "./question_four.ts";
import { askQuestionOne, type Commands } from "./question_one.ts";
import { askQuestionThree } from "./question_three.ts";
import { askQuestionTwo } from "./question_two.ts";
import type { GateResult } from "./result.ts";
import { checkSource } from "./source_drift.ts";
import { Tally } from "./tally.ts";
import { waiversByDecision } from "./waivers.ts";

export interface JobGateOptions extends RunOptions, LedgerFlags {
  /** A seal that the job has to have, or to have grown from. */
  seal?: string;
}

export function usesScratch({ contract }: Job): boolean {
  return contract.mode === "done" && !contract.in_place;
}

/** What to run. While an item is open, the checks of the whole job would only repeat that. */
export function commandsToRun(job: Job, items: Provable[]): Commands {
  const { oracle, suite, mode } = job.contract;
  const complete = job.ledger.items.every((item) => isSettledIn(mode, item));
  const greenTree = ({ id, command }: Provable): string | undefined => lastRun(job, id, "green", command)?.tree;
  return { items, greenTree, ...complete && { oracle, suite } };
}

/** Rebuilds the frozen trees, and says whether all are there. */
export async function restoreBases(job: Job, trees: Trees, tally: Tally): Promise<boolean> {
  for (
    const tree of new Set([
      job.contract.frozen.tree,
      ...job.ledger.items.map(({ id }) => baseTreeOf(job, id)),
    ])
  ) {
    const missing = await restoreOrExplain(job, trees, tree);
    if (!missing) continue;
    tally.fail("frozen-source-missing", missing);
    return false;
  }
  return true;
}

/** Holds the job's scratch tree while `ask` puts its questions. */
export async function withHearing(
  job: Job,
  trees: Trees,
  today: string,
  options: RunOptions,
  tally: Tally,
  ask: (hearing: Hearing) => Promise<unknown>,
): Promise<void> {
  const frozen = job.contract.frozen.tree;
  const checkFiles = await checkFilesOf(job, trees, [frozen, today]);
  const waivers = waiversByDecision(job.ledger.decisions);
  await withJobLab(
    job,
    trees,
    today,
    options,
    (lab) => ask({ lab, frozen, checkFiles, waivers, tally, advice: (run) => scratchAdvice(lab.leftOut, run) }),
  );
}

async function askQuestions(
  hearing: Hearing,
  job: Job,
  commands: Commands,
  options: RunOptions,
): Promise<void> {
  const { checkFiles, tally } = hearing;
  for (const { id, standing } of commands.items) {
    for (const path of new Set(deliverablesOf(standing).filter(checkFiles.mayBeDeliverable))) {
      tally.except(
        "script-as-fix",
        `${path} counts as source and not as a check, since it is named as the fix`,
        id,
      );
    }
  }
  const today = await askQuestionOne(hearing, commands);
  if (!today) return;
  const proven = await askQuestionTwo(hearing, job, today);
  await askQuestionThree(hearing, today, commands.suite !== undefined);
  const candidates = proven.map(({ id, claim = "", standing, run, red }) => ({
    id,
    claim,
    fix: standing.fix,
    run,
    red,
  }));
  await askQuestionFour(hearing, candidates, options);
}

function noteRecordedRuns(job: Job, tally: Tally): void {
  for (const { id, standing } of job.ledger.items) {
    for (const role of ["red", "green"] as const) {
      const run = lastRun(job, id, role, standing?.proofCommand);
      if (run) {
        tally.sawProof(id, {
          role,
          command: run.command,
          exit: run.exit,
          passed: run.passed,
          ms: run.ms,
          time: run.time,
          tail: run.tail,
        });
      }
    }
  }
}

/** The gate on a job. It gives the tree that it judged, unless it ran nothing. */
export async function checkJob(
  job: Job,
  options: JobGateOptions,
  runsCommands: boolean,
): Promise<{ result: GateResult; tree?: string }> {
  const { contract, ledger } = job;
  const terms = await termsOf(job, options, runsCommands);
  const tally = new Tally();
  checkSeal(job, options.seal, tally);
  noteRecordedRuns(job, tally);
  // Commands of an edited or unexpected contract are not run.
  const trees = runsCommands && tally.findings.length === 0 ? await Trees.open(job.root, job.state) : undefined;
  const scratch = trees && usesScratch(job) && await restoreBases(job, trees, tally);
  let tree = scratch ? (await trees.snapshot()).tree : undefined;
  const deleted = trees && tree ? (await trees.diff(contract.frozen.tree, tree)).filter(({ after }) => !after) : [];

  const audit = checkRecords(ledger, terms, {
    root: job.root,
    deleted: new Set(deleted.map(({ path }) => path)),
  }, tally);
  if (!job.sealProblem) await checkSource(job, tally);
  const commands = commandsToRun(job, provableItems(audit, tally));
  if (!runsCommands) takeOnTrust(audit, tally);
  else if (trees && tree) {
    await withHearing(
      job,
      trees,
      tree,
      options,
      tally,
      (hearing) => askQuestions(hearing, job, commands, options),
    );
  } else if (trees && !usesScratch(job)) {
    if (contract.mode === "done") {
      tally.except("in-place", "The job runs in place, so questions 2 to 4 gave way to the recorded reds");
    }
    await askInPlace(job, commands, options, tally);
    tree = (await trees.snapshot()).tree;
    await findEditedChecks(job, commands.items, trees, tree, tally);
  }
  const ranAlready = runsCommands && [contract.oracle, contract.suite].includes(options.oracleCmd);
  if (!ranAlready) await runFlagOracle(options, tally);
  if (!runsCommands && options.oracleCmd === undefined && terms.hasOracle) {
    tally.remarks.push("oracle not run");
  }
  return {
    result: conclude({ mode: contract.mode, ledger, job: job.name, seal: job.seal }, tally, options),
    tree,
  };
}
