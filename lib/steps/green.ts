// This folder has the commands that write to a job, such as `lc init`, `lc red` and `lc green`.
import { InputError, Refusal } from "../errors.ts";
import type { Finding } from "../finding.ts";
import type { PlannedProof } from "../gate/plan.ts";
import { withHistory } from "../gate/plans/job_commands.ts";
import { openForStep } from "../job/find.ts";
import { itemOf, type Job } from "../job/job.ts";
import { recordRun } from "../job/runs.ts";
import { takeOwnership } from "../job/session.ts";
import { followUpstream } from "../job/upstream.ts";
import { citedPath } from "../ledger/citation.ts";
import { ownCheckHint } from "../ledger/next_step.ts";
import { type Excuse, handoverIn } from "../ledger/rows.ts";
import { unlessBlind } from "../proof/blind_search.ts";
import { type CheckRun, howItFailed } from "../proof/check_run.ts";
import { shellQuote } from "../shell.ts";
import { count, listSome } from "../words.ts";
import { checkFix } from "./citations.ts";
import { changesOf, citations, treeOfRed } from "./green_changes.ts";
import { greenNamed } from "./green_named.ts";
import { checkVerdictOptions, recordVerdict, type VerdictOptions } from "./record_verdict.ts";
import { requireChallengesPass } from "./require_challenges.ts";
import { requireRed } from "./require_red.ts";
import {
  fromRoot,
  inconclusive,
  otherHolder,
  realProof,
  refusalAfter,
  requireMode,
  runStep,
  type Step,
  warningOf,
} from "./step.ts";
import { failsUntil } from "./written_ahead.ts";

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

function commandFor(job: Job, { id, command, excuse }: GreenOptions): string {
  const { latest, raw } = itemOf(job, id);
  const chosen = command ?? job.runs.get(id)?.at(-1)?.command ?? latest?.proofCommand ?? handoverIn(raw)?.check;
  if (chosen === undefined) {
    const item = shellQuote(id);
    throw new InputError(
      `${id} has no red to take the command from`,
      excuse
        ? `Give the check too: \`lc green ${item} --${excuse.kind} <reason> -- <check>\``
        : `Run \`lc red ${item} -- <check>\` before the change, or \`lc green ${item} -- <check>\` after it`,
    );
  }
  const holder = otherHolder(job, id, realProof(chosen));
  if (holder) throw new Refusal(`${holder} already holds this proof`, ownCheckHint(id));
  return chosen;
}

function notGreen(id: string, run: CheckRun): Refusal {
  return refusalAfter(
    run,
    `${id} is not green: the check ${howItFailed(run)}`,
    `Finish the change, then run \`lc green ${shellQuote(id)}\` again`,
  );
}

/** Whether the item's proof is its named tests, and nothing asks for another. */
function isNamedAgain(job: Job, { id, command, excuse, fix }: GreenOptions, chosen: string): boolean {
  const { namedTests = [], proofCommand } = itemOf(job, id).latest ?? {};
  return namedTests.length > 0 && chosen === proofCommand && !command && !excuse && !fix;
}

async function greenByName(job: Job, options: GreenOptions & { command: string }): Promise<GreenStep> {
  const { id, command } = options;
  const { green, findings: [refusal], summary, warnings, next } = await greenNamed(options);
  if (refusal) throw new Refusal([refusal.message, refusal.detail ?? []].flat().join("\n"), refusal.hint);
  if (green.length === 0) {
    throw new Refusal(
      `No test of \`${command}\` is named after ${id}`,
      `Put ${id} in the name of a test, or give the item a check of its own. ${ownCheckHint(id)}`,
    );
  }
  const { source, checks } = await changesOf(job, id, command, []);
  return { job: job.name, id, summary, warnings, next, changed: { source, checks } };
}

/** Runs an item's check again, and records PASS where it passes and has been seen to fail. */
export async function green(options: GreenOptions): Promise<GreenStep> {
  const { id, excuse } = options;
  const job = await followUpstream(openForStep(options));
  requireMode(job, "done", "green", id);
  checkVerdictOptions(job, options);
  const command = commandFor(job, options);
  if (isNamedAgain(job, options, command)) return greenByName(job, { ...options, command });
  const named = (options.fix ?? []).map((citation) => fromRoot(job, citation, options.cwd));
  const deliverables = named.map(citedPath);
  const changes = await changesOf(job, id, command, deliverables);
  // Where the deliverable is a test, the fix is a check file.
  for (const citation of named) await checkFix(job, changes, citation, excuse?.kind === "check-only");

  takeOwnership(job);
  const ran = await runStep(job, `green ${id}`, command, options);
  const run = await unlessBlind(ran, job.contract.in_place ? "unseen" : changes);
  const { claim = "" } = itemOf(job, id);
  const planned: PlannedProof = {
    id,
    claim,
    command,
    verdict: "PASS",
    fix: named,
    evidence: [],
    deliverables,
    order: 0,
  };
  const proof = withHistory(job, { ...planned, excuse: excuse?.kind });
  const claimed = { proof, run, redTree: await treeOfRed(changes.trees, proof.red) };
  const record = (refused: boolean): Promise<void> =>
    recordRun(job.folder, { item: id, step: "green", tree: changes.head, refused }, run);
  let findings: Finding[];
  let later: string[] | undefined;
  try {
    later = failsUntil(job, changes, claimed);
    if (!run.passed && !later) throw (run.blind && inconclusive(run)) || notGreen(id, run);
    findings = later ? [] : await requireRed(job, changes, claimed, options);
    await requireChallengesPass(job, id, changes, options);
  } catch (error) {
    if (error instanceof Refusal) await record(true);
    throw error;
  }
  await record(false);

  const derived = await citations(job, changes, claimed);
  const fix = named.length > 0 ? named : derived.fix;
  const basis = excuse?.kind === "already"
    ? { fix: "none", no_change_reason: excuse.reason }
    : { fix, fix_verdict: "PASS", excuse: excuse?.kind, excuse_reason: excuse?.reason, fails_until: later };
  const step = await recordVerdict(job, options, {
    verdict: "PASS",
    evidence: derived.evidence,
    proof_cmd: command,
    ...basis,
    derived: [...new Set([...derived.evidence, ...fix])],
    deliverables,
  }, `${id} is green: PASS${excuse ? `, as an exception (--${excuse.kind})` : ""}`);
  if (later) {
    step.output = run.tail;
    step.summary += `\n  its test still fails, which it may until ${listSome(later, 3)} ${
      later.length > 1 ? "are" : "is"
    } finished`;
  }
  step.warnings.push(...findings.map(warningOf));
  const unproven = job.ledger.items.filter((item) => item.id === id || item.latest?.excuse).length;
  const allowed = job.contract.allow_unproven;
  if (excuse && unproven > allowed) {
    step.warnings.push(
      `The job allows ${count(allowed, "item")} without a red and now has ${unproven}, so the gate will fail`,
    );
  }
  return { ...step, changed: { source: changes.source, checks: changes.checks } };
}
