import { Refusal } from "../errors.ts";
import type { Finding } from "../finding.ts";
import type { PlannedProof } from "../gate/plan.ts";
import { checkGreen } from "../gate/plans/green.ts";
import { unfoundedExcuse } from "../gate/rules/fails_before.ts";
import type { Job } from "../job/job.ts";
import type { Execution } from "../job/job_runner.ts";
import { recordRun } from "../job/runs.ts";
import type { Changes } from "../proof/changes.ts";
import { isRunnerSettings } from "../proof/check_names.ts";
import { type CheckRun, hasSummary } from "../proof/check_run.ts";
import { neverRedHint } from "../proof/never_red.ts";
import { withChecksOf } from "../proof/overlay.ts";
import { shellQuote } from "../shell.ts";
import { listSome } from "../words.ts";
import { refusalAfter } from "./step.ts";

/** A passing run that `lc green` is about to record. */
export interface Claimed {
  proof: PlannedProof;
  run: CheckRun;
  /** The red's tree, where this machine has it. */
  redTree: string | undefined;
}

function redAgain({ id, command }: PlannedProof): string {
  return `Undo the change for a moment, run \`lc red ${shellQuote(id)} -- ${shellQuote(command)}\`, and make it again`;
}

/** Refuses, before any run on base, a claim that what changed does not bear out. */
export function requireChange(
  { contract }: Job,
  { source, product, checks, checkFiles }: Changes,
  proof: PlannedProof,
): void {
  const scripts = checks.filter(checkFiles.mayBeDeliverable);
  const unfounded = unfoundedExcuse(proof, { changed: { product, checks, scripts } });
  if (unfounded) throw new Refusal(unfounded.message, unfounded.hint);
  if (proof.excuse || contract.in_place || source.length > 0) return;
  throw new Refusal(
    "No source file has changed since the freeze. Ignored files do not count, nor do untracked dependencies, .env and key files",
    neverRedHint(proof.id, proof.command, scripts),
  );
}

/** In place there is no base to run, so the recorded red has to be of this very check. */
async function requireSameChecks({ trees, checkFiles, head }: Changes, { proof, redTree }: Claimed): Promise<void> {
  const { id, red } = proof;
  if (!red || !redTree) {
    throw new Refusal(
      `This job runs in place, where a recorded red is the only proof, and ${id} has none`,
      redAgain(proof),
    );
  }
  const changed = (await trees.diff(redTree, head))
    .filter(({ path, before }) => checkFiles.head.has(path) && (before || red.load_error || isRunnerSettings(path)));
  if (changed.length === 0) return;
  throw new Refusal(
    `Check files changed since lc red: ${listSome(changed.map(({ path }) => path))}`,
    redAgain(proof),
  );
}

/**
 * Refuses a proof that has not been seen to fail, and gives what the gate will say of its item. It runs on base only
 * where the recorded red does not show the failure.
 */
export async function requireRed(
  job: Job,
  changes: Changes,
  claimed: Claimed,
  execution: Execution,
): Promise<Finding[]> {
  const { trees, checkFiles, base, head } = changes;
  const { run, redTree } = claimed;
  const { id, excuse } = claimed.proof;
  requireChange(job, changes, claimed.proof);
  const source = excuse ? base : redTree ?? base;
  const tree = await withChecksOf(trees, checkFiles.head, head, source);
  // Only a run on base can show that a summary is gone because a wrapper prints none for a pass.
  const lostSummary = claimed.proof.red?.summary && !hasSummary(run);
  const needsNoRun = job.contract.in_place || excuse === "check-only";
  const atRed = source !== base;
  // An earlier green of this command does not bind a new one.
  const proof = {
    ...claimed.proof,
    green: undefined,
    redStands: !excuse && tree === redTree && !lostSummary,
    base: { tree: source, name: atRed ? "the code as it was at lc red" : undefined },
  };
  const { refusal: error, onBase, warnings } = await checkGreen(
    job,
    { proof, run, changes: needsNoRun ? undefined : changes },
    execution,
  );
  if (onBase) await recordRun(job.folder, { item: id, step: "frozen", tree, refused: error !== undefined }, onBase);
  if (error?.code === "never-red") {
    throw new Refusal(
      error.message,
      error.hint + (atRed ? `. Was the change already there at lc red? ${redAgain(proof)}` : ""),
    );
  }
  if (error) throw refusalAfter(error.code === "excuse-unfounded" ? onBase ?? run : run, error.message, error.hint);
  if (job.contract.in_place && !excuse) await requireSameChecks(changes, claimed);
  return warnings;
}
