import { resolve } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import type { Finding } from "../finding.ts";
import type { Mode } from "../ledger/rows.ts";
import { citedPath, isUrl } from "../ledger/citation.ts";
import { firstStep } from "../ledger/next_step.ts";
import { type CheckRun, couldNotStart, howItFailed } from "../proof/check_run.ts";
import { proofOf } from "../ledger/proof_of.ts";
import { Proof } from "../proof/proof.ts";
import { exists } from "../system/files.ts";
import { isInside, relativePath } from "../system/paths.ts";
import { itemOf, type Job, type JobOptions } from "../job/job.ts";
import { runAtRoot } from "../job/job_runner.ts";

/** What every step on an item takes. */
export interface StepOptions extends JobOptions {
  id: string;
}

/** What a recorded step has to say. */
export interface Step {
  job: string;
  id: string;
  /** What was recorded, as one line. */
  summary: string;
  /** Why the check failed: its assertions, else its error, else its last lines. */
  output?: string;
  warnings: string[];
  /** The command to run next. */
  next: string;
}

export function requireMode(job: Job, mode: Mode, step: string, id: string): void {
  itemOf(job, id);
  if (job.contract.mode === mode) return;
  throw new InputError(
    `lc ${step} is for mode ${mode}, and "${job.name}" is in mode ${job.contract.mode}`,
    `Run \`${firstStep(job.contract.mode, id)}\``,
  );
}

export function realProof(command: string): Proof {
  const proof = new Proof(command);
  if (!proof.noOp) return proof;
  throw new Refusal(
    `\`${command}\` proves nothing: ${proof.noOp}`,
    "Give a check whose exit code depends on the item",
  );
}

/** The other item whose PASS rests on this proof. A test that was `writtenAhead` is free for the item that makes it pass. */
export function otherHolder({ ledger }: Job, id: string, { key }: Proof, writtenAhead = false): string | undefined {
  return ledger.items.find(({ id: other, latest }) =>
    other !== id && latest?.verdict === "PASS" && proofOf(latest)?.key === key &&
    latest.failsUntil.length > 0 === writtenAhead && latest.namedTests.length === 0
  )?.id;
}

export async function runStep(
  job: Job,
  label: string,
  command: string,
  options: JobOptions,
): Promise<CheckRun> {
  return (await runAtRoot(job, [{ command, label }], options))[0]!;
}

/** A refusal that shows the run which caused it. */
export function refusalAfter(run: CheckRun, message: string, hint: string): Refusal {
  const output = run.tail && `\n${run.tail.replace(/^/gm, "    | ")}\n    (whole output: ${run.log})`;
  return new Refusal(message + output, hint);
}

const SEARCH_HINT = "Search where the code is now. To show that a path is gone, use `! test -e <path>`";

/** Why a run says nothing about the item, where that is so. */
export function inconclusive(run: CheckRun): Refusal | undefined {
  if (!run.timedOut && !couldNotStart(run) && !run.blind) return undefined;
  const hint = run.blind
    ? SEARCH_HINT
    : run.timedOut
    ? "A check has to end by itself: give it a time limit of its own, as in `timeout 10 <check>`"
    : "Fix the command. For a program that is yet to be written, use `test -x <program> && <program>`";
  return refusalAfter(run, `The check ${howItFailed(run)}, which shows nothing`, hint);
}

/** A path or citation that the user typed, as seen from the root. It may have been typed from a subfolder. */
export function fromRoot({ root }: Job, text: string, cwd = Deno.cwd()): string {
  const path = citedPath(text);
  const rest = text.replaceAll("\\", "/").replace(/^\.\//, "").slice(path.length);
  const found = [resolve(root, path), resolve(cwd, path)].find((place) => isInside(root, place) && exists(place));
  return isUrl(text) || !path || !found ? text : (relativePath(root, found) || ".") + rest;
}

/** A finding that a step only tells of. */
export function warningOf({ code, message, location, hint }: Finding): string {
  return `[${code}] ${message}${location ? ` (${location})` : ""}\n    ${hint}`;
}
