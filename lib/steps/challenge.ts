import { hasOnlyConstantTests } from "../challenge/constant_tests.ts";
import { loadErrorOf } from "../challenge/invented_names.ts";
import {
  type ChallengeCheck,
  type ChallengeRun,
  FLAKY,
  replacedSource,
  runChallenge,
} from "../challenge/run_challenge.ts";
import { InputError, Refusal } from "../errors.ts";
import type { PlannedProof, Scratch, ScratchPlan } from "../gate/plan.ts";
import { checkChallenge } from "../gate/plans/challenge.ts";
import { commandPlan, treesWithBases, usesScratch, withScratch } from "../gate/plans/job_commands.ts";
import { type ChallengeTerms, challengeWaivers, contentHash, storeChallenge } from "../job/challenges.ts";
import { openForStep } from "../job/find.ts";
import { itemOf, type Job } from "../job/job.ts";
import { followUpstream } from "../job/upstream.ts";
import { loadJob } from "../job/load.ts";
import { recordOutcome, reviewableItems } from "../job/review.ts";
import { statusOf } from "../job/status.ts";
import { citedPath } from "../ledger/citation.ts";
import { type CheckRun, hasSummary, ranNoTest } from "../proof/check_run.ts";
import { failedIds, failedTests, testNames } from "../proof/failures.ts";
import { shellQuote } from "../shell.ts";
import { readChallengeFiles } from "./challenge_files.ts";
import { inconclusive, realProof, refusalAfter, requireMode, type Step, type StepOptions } from "./step.ts";

export interface ChallengeOptions extends StepOptions {
  command: string;
  /** The files that the check brings. */
  with?: string[];
}

export interface ChallengeStep extends Step {
  challenge: string;
  /** `holds` is for an item that has no red of its own, where a challenge has nothing to fail on. */
  outcome: "fails" | "confirms" | "holds";
}

/** Who made a challenge through `lc review`, the root of its copy, and the folder there in which it typed the paths. */
export interface Reviewer {
  program: string;
  root: string;
  cwd: string;
}

const NEW_TEST = "Write a test of your own that calls the code with new inputs, and pass it with --with <file>";

/** Refuses a job whose items cannot be challenged. */
export function requireScratch(job: Job): void {
  if (usesScratch(job)) return;
  const why = job.contract.mode === "known" ? "is an audit" : "runs in place";
  throw new InputError(
    `"${job.name}" ${why}, and a challenge has to run on the code before the work`,
    "Challenges are for a job in mode done, in a git repository, without --in-place",
  );
}

export function requireReviewable(job: Job, id: string): void {
  const { latest } = itemOf(job, id);
  if (reviewableItems(job).some((item) => item.id === id)) return;
  const state = latest?.attestation ? "is attested" : latest?.verdict === "BLOCKED" ? "is blocked" : "is still open";
  throw new Refusal(`${id} ${state}, so it has no proof to challenge`, "`lc status` lists what is left");
}

/** Refuses what can be told without a run: the worker's own proof again, a change of the source, or a constant. */
async function requireOwnCheck(scratch: Scratch, proof: PlannedProof, candidate: ChallengeCheck): Promise<void> {
  const { command, files } = candidate;
  const cited = await scratch.runner.trees.read(proof.green?.tree || scratch.head, proof.evidence.map(citedPath));
  const own = new Set(Array.from(cited.values(), (text) => contentHash(new TextEncoder().encode(text))));
  const isCopy = files.length > 0 && files.every(({ hash }) => own.has(hash));
  if (isCopy || (realProof(command).key === realProof(proof.command).key && files.length === 0)) {
    throw new Refusal(`That is the proof of ${proof.id} itself, so it is not a second check`, NEW_TEST);
  }
  const fixed = new Set(proof.excuse === "check-only" ? [] : proof.fix.map(citedPath));
  const replaced = files.find(({ path }) => fixed.has(path))?.path ?? await replacedSource(scratch, candidate);
  if (replaced) {
    throw new Refusal(
      `${replaced} is source, and a challenge cannot replace source`,
      "Put the check in a new test file. In Rust, that is a file in tests/",
    );
  }
  for (const { path, bytes } of files) {
    if (!await hasOnlyConstantTests(path, new TextDecoder().decode(bytes))) continue;
    throw new Refusal(`The tests in ${path} give the same result whatever the project does`, NEW_TEST);
  }
}

/** Refuses a failure that says nothing about the claim. Gives what the runner counted. */
async function requireOwnFailure(
  { runner, head, checkFiles }: Scratch,
  { claim }: PlannedProof,
  { run, treeWithout }: ChallengeRun,
  { command, files }: ChallengeCheck,
): Promise<ChallengeTerms["tests"]> {
  const unfinished = inconclusive(run);
  if (unfinished) throw unfinished;
  const laid = new Set(files.map(({ path }) => path));
  const source = new Set(
    (await runner.trees.paths(head)).filter((path) => !checkFiles.head.has(path) && !laid.has(path)),
  );
  const isEmpty = ranNoTest(run) && !run.report.onlyLoadErrors;
  if (isEmpty || loadErrorOf(run, claim, (path) => source.has(path), runner.root) !== undefined) {
    throw refusalAfter(
      run,
      isEmpty
        ? "The challenge ran no test"
        : "The challenge does not load, or needs a name or a file that the claim does not give",
      "Use the names that the code has. The command runs in the project's root, without the job's own tests, " +
        "so give its paths from there, and pass each new file with --with <file>",
    );
  }
  if (!hasSummary(run)) return undefined;
  const others = files.length > 0
    ? await runner.runOne(await treeWithout(), { command, label: "The challenge without its files" })
    : undefined;
  const failing = failedIds(run);
  const foreign = others ? failedTests(others).filter(({ id, loadError }) => !loadError && failing.has(id)) : [];
  if (foreign.length > 0) {
    throw refusalAfter(run, `${testNames(foreign)} fails without your files too`, "Run only your own tests");
  }
  const ran = ({ report }: CheckRun): number => report.onlyLoadErrors ? 0 : report.passed + report.failed;
  return { own: Math.max(1, ran(run) - (others ? ran(others) : 0)), skipped: run.report.skipped };
}

async function requireConfirmation(plan: ScratchPlan, proof: PlannedProof, onHead: ChallengeRun): Promise<void> {
  if (proof.excuse) return;
  const checked = await checkChallenge(plan, proof, onHead);
  if ("refusal" in checked) {
    throw new Refusal(`The item's own proof does not hold: ${checked.refusal.message}`, checked.refusal.hint);
  }
  if (checked.doubt) {
    throw new Refusal(
      `The challenge passes, but shows nothing: it ${checked.doubt}`,
      "Assert a result that the claim promises, and that the code did not give before the work",
    );
  }
}

const SUMMARIES = {
  fails: "is open again: its challenge fails",
  confirms: "is confirmed: its challenge passes, and fails on the code before the work",
  holds: "holds: its challenge passes. The item's own proof never failed, so this does not confirm a change",
};

/** Runs a second check of an item's claim, and records it where it fails or confirms the item. */
export async function challenge(options: ChallengeOptions, reviewer?: Reviewer): Promise<ChallengeStep> {
  const { id, command, cwd = Deno.cwd() } = options;
  const job = await followUpstream(openForStep(options));
  requireMode(job, "done", "challenge", id);
  requireScratch(job);
  requireReviewable(job, id);
  realProof(command);
  const files = readChallengeFiles(options.with ?? [], reviewer?.root ?? job.root, reviewer?.cwd ?? cwd);
  const candidate = { item: id, command, files };

  const trees = await treesWithBases(job);
  const { tree: head } = await trees.snapshot();
  const commands = commandPlan(job, options);
  const proof = commands.proofs.find((each) => each.id === id)!;
  const { run, tests } = await withScratch(job, { trees, head }, options, async (part) => {
    await requireOwnCheck(part.scratch, proof, candidate);
    const onHead = await runChallenge(part.scratch, candidate);
    const { run } = onHead;
    if (run.flaky) throw refusalAfter(run.flaky, `The challenge ${FLAKY}`, "Make it give the same result every time");
    if (!run.passed) return { run, tests: await requireOwnFailure(part.scratch, proof, onHead, candidate) };
    await requireConfirmation({ ...commands, ...part }, proof, onHead);
    return { run, tests: undefined };
  });

  const stored = await storeChallenge(job.folder, {
    item: id,
    command,
    files: files.map(({ bytes: _, ...file }) => file),
    reviewer: reviewer?.program,
    tests,
    earlier_waivers: challengeWaivers(job.ledger.decisions).map(({ id }) => id),
  }, files.map(({ bytes }) => bytes));
  const runs = job.challenges.find(({ id }) => id === stored)?.runs ?? [];
  await recordOutcome(job.folder, { id: stored, item: id, runs }, run, run.passed);
  const outcome = !run.passed ? "fails" : proof.excuse ? "holds" : "confirms";
  return {
    job: job.name,
    id,
    challenge: stored,
    outcome,
    summary: `${id} ${SUMMARIES[outcome]} (${stored}${reviewer ? "" : ", self-reported"})`,
    output: run.passed ? undefined : run.tail,
    warnings: [],
    next: run.passed
      ? statusOf(loadJob(job.folder, job.root)).next
      : `The worker fixes the code so that it passes, and then runs \`lc green ${shellQuote(id)}\``,
  };
}
