import { InputError, Refusal } from "../errors.ts";
import { citedPath } from "../ledger/citation.ts";
import { ownCheckHint } from "../ledger/next_step.ts";
import type { Excuse } from "../ledger/rows.ts";
import { type CheckRun, hasSummary, howItFailed } from "../proof/check_run.ts";
import { DODGED } from "../proof/failures.ts";
import { neverRedHint } from "../proof/never_red.ts";
import { shellQuote } from "../shell.ts";
import { Trees } from "../tree/trees.ts";
import { askEarly, type Claimed, requireSameChecks } from "./ask_early.ts";
import { unfoundedExcuse } from "./excuses.ts";
import { openForStep } from "./find.ts";
import { restoreOrExplain } from "./frozen.ts";
import { baseTreeOf, itemOf, type Job, lastRun } from "./job.ts";
import { checkFilesOf } from "./job_lab.ts";
import { checkVerdictOptions, recordVerdict, type VerdictOptions } from "./record_verdict.ts";
import { recordRun } from "./runs.ts";
import { noteSession } from "./session.ts";
import { fromRoot, otherHolder, realProof, refusalAfter, requireMode, runStep, type Step } from "./step.ts";
import { checkFix, citeChanges, productChanges, splitWork, type Work } from "./work.ts";

export interface GreenOptions extends VerdictOptions {
  /** By default, the command of the item's red. */
  command?: string;
  /** Where the change is. By default `lc` works it out. */
  fix?: string[];
  /** For a check that was never seen to fail. Each counts as an exception. */
  excuse?: { kind: Excuse; reason: string };
}

export interface GreenStep extends Step {
  /** How the files that changed since the freeze were split. */
  changed: { source: string[]; checks: string[] };
}

function commandFor(job: Job, { id, command }: GreenOptions): string {
  const chosen = command ?? job.runs.get(id)?.at(-1)?.command ?? itemOf(job, id).standing?.proofCommand;
  if (chosen === undefined) {
    const item = shellQuote(id);
    throw new InputError(
      `${id} has no red to take the command from`,
      `Run \`lc red ${item} -- <check>\` before the change, or \`lc green ${item} -- <check>\` after it`,
    );
  }
  const holder = otherHolder(job, id, realProof(chosen));
  if (holder) throw new Refusal(`${holder} already holds this proof`, ownCheckHint(id));
  return chosen;
}

/** Refuses a claim that what changed does not bear out. */
function checkClaim(job: Job, work: Work, { id, run, red, excuse }: Claimed): void {
  const unfounded = excuse && unfoundedExcuse(job, id, excuse, { work });
  if (unfounded) throw new Refusal(unfounded.message, unfounded.hint);
  if (red?.summary && !hasSummary(run)) {
    throw refusalAfter(run, `The check ${DODGED["no-summary"]}`, "Make the test run, and pass");
  }
  if (!excuse && !job.contract.in_place && work.source.length === 0) {
    throw new Refusal(
      "No source file has changed since the freeze; ignored files, and untracked .env files and dependencies, do not count",
      neverRedHint(id, run.command, work.checks.filter(work.checkFiles.mayBeDeliverable)),
    );
  }
}

async function citations(
  job: Job,
  work: Work,
  { id, redTree, excuse }: Claimed,
): Promise<{ fix: string[]; evidence: string[] }> {
  const greens = [...job.runs].flatMap(([item, runs]) => runs.filter(({ step }) => step === "green" && item !== id));
  const previous = greens.sort((a, b) => (a.time ?? "") < (b.time ?? "") ? -1 : 1).at(-1)?.tree;
  const sincePrevious = previous && await work.trees.has(previous) ? [previous] : [];
  const product = productChanges(job, work);
  const source = (product.length > 0 ? product : work.source).map(({ path }) => path);
  const checks = await citeChanges(work, work.checks, sincePrevious);
  const changed = excuse === "already"
    ? []
    : await citeChanges(work, source, [...redTree ? [redTree] : [], ...sincePrevious]);
  const fix = excuse === "check-only" ? checks : changed.length > 0 ? changed : ["(outside the tree)"];
  const evidence = checks.length > 0 ? checks : changed.length > 0 ? changed : [itemOf(job, id).src ?? "."];
  return { fix, evidence };
}

async function workOf(job: Job, id: string, command: string, deliverables: string[]): Promise<Work> {
  const trees = await Trees.open(job.root, job.state);
  const base = baseTreeOf(job, id);
  const missing = await trees.has(base) ? undefined : await restoreOrExplain(job, trees, base);
  if (missing && !job.contract.in_place) throw new Refusal(missing.message, missing.hint);
  const { tree: today } = await trees.snapshot();
  // In place, a machine that lacks the frozen tree goes by what changed since the red.
  const since = missing ? await treeOfRed(trees, lastRun(job, id, "red")) ?? today : base;
  return splitWork(
    trees,
    await checkFilesOf(job, trees, [since, today], { id, command, deliverables }),
    since,
    today,
  );
}

async function treeOfRed(trees: Trees, red: { tree: string } | undefined): Promise<string | undefined> {
  return red && await trees.has(red.tree) ? red.tree : undefined;
}

function notGreen(id: string, run: CheckRun): Refusal {
  return refusalAfter(
    run,
    `${id} is not green: the check ${howItFailed(run)}`,
    `Finish the change, then run \`lc green ${shellQuote(id)}\` again`,
  );
}

/** Runs an item's check again, and records PASS where it passes and has been seen to fail. */
export async function green(options: GreenOptions): Promise<GreenStep> {
  const { id, excuse } = options;
  const job = openForStep(options);
  requireMode(job, "done", "green", id);
  checkVerdictOptions(job, options);
  const command = commandFor(job, options);
  const named = (options.fix ?? []).map((citation) => fromRoot(job, citation, options.cwd));
  const deliverables = named.map(citedPath);
  const work = await workOf(job, id, command, deliverables);
  // Where the deliverable is a test, the fix is a check file.
  for (const citation of named) await checkFix(job, work, citation, excuse?.kind === "check-only");

  noteSession(job.state);
  const run = await runStep(job, `green ${id}`, command, options);
  const red = lastRun(job, id, "red", command);
  const claimed = { id, run, red, redTree: await treeOfRed(work.trees, red), excuse: excuse?.kind };
  const record = (refused: boolean): Promise<void> =>
    recordRun(job.folder, { item: id, step: "green", tree: work.today, refused }, run);
  try {
    if (!run.passed) throw notGreen(id, run);
    checkClaim(job, work, claimed);
    if (!job.contract.in_place) await askEarly(job, work, claimed, options);
    else if (!excuse) await requireSameChecks(work, claimed);
  } catch (error) {
    if (error instanceof Refusal) await record(true);
    throw error;
  }
  await record(false);

  const derived = await citations(job, work, claimed);
  const fix = named.length > 0 ? named : derived.fix;
  const basis = excuse?.kind === "already"
    ? { fix: "none", no_change_reason: excuse.reason }
    : { fix, fix_verdict: "PASS", excuse: excuse?.kind, excuse_reason: excuse?.reason };
  const step = await recordVerdict(job, options, {
    verdict: "PASS",
    evidence: derived.evidence,
    proof_cmd: command,
    ...basis,
    derived: [...new Set([...derived.evidence, ...fix])],
    deliverables,
  }, `${id} is green: PASS${excuse ? `, as an exception (--${excuse.kind})` : ""}`);
  const unproven = job.ledger.items.filter((item) => item.id === id || item.standing?.excuse).length;
  const allowed = job.contract.allow_unproven;
  if (excuse && unproven > allowed) {
    step.warnings.push(`The job allows ${allowed} without a red and has ${unproven}, so the gate will fail`);
  }
  return { ...step, changed: { source: work.source.map(({ path }) => path), checks: work.checks } };
}
