import { InputError, Refusal } from "../errors.ts";
import { openForStep } from "../job/find.ts";
import { itemOf, type Job } from "../job/job.ts";
import { recordRun } from "../job/runs.ts";
import { firstStep } from "../ledger/next_step.ts";
import { unlessBlind } from "../proof/blind_search.ts";
import { howItFailed } from "../proof/check_run.ts";
import { shellQuote } from "../shell.ts";
import { checkVerdictOptions, recordVerdict, type VerdictOptions } from "./record_verdict.ts";
import { realProof, refusalAfter, requireMode, runStep, type Step } from "./step.ts";

export interface AttestOptions extends VerdictOptions {
  /** What was done, and what was seen. */
  note: string;
  /** A shell line that has to pass, now and at the gate. */
  command?: string;
}

async function requirePass(job: Job, command: string, options: AttestOptions): Promise<void> {
  const { id } = options;
  realProof(command);
  const run = await unlessBlind(await runStep(job, `attest ${id}`, command, options), "unseen");
  await recordRun(job.folder, { item: id, step: "attest", refused: !run.passed }, run);
  if (run.passed) return;
  throw refusalAfter(
    run,
    `${id} is not attested: the command ${howItFailed(run)}`,
    "Fix what it reports, and attest again. A command that is meant to fail at this point belongs in the note",
  );
}

/** Finishes an item that was declared manual, on the worker's word. */
export async function attest(options: AttestOptions): Promise<Step> {
  const { id, command } = options;
  const job = openForStep(options);
  requireMode(job, "done", "attest", id);
  checkVerdictOptions(job, options);
  if (!options.note.trim() || options.note === "<what was done>") {
    throw new InputError("An attestation needs a note", "Say what was done, and what you saw, in --note");
  }
  if (!itemOf(job, id).manual) {
    throw new Refusal(
      `${id} was not declared with --manual, so it needs a check`,
      `Run \`${firstStep("done", id)}\`. For a command that only has to go on passing, run ` +
        `\`lc green ${
          shellQuote(id)
        } --already <reason> -- <command>\`. If nothing can check it, ask a person to run ` +
        `\`lc amend --manual ${shellQuote(id)} --reason <why>\` in a terminal`,
    );
  }
  if (command !== undefined) await requirePass(job, command, options);
  return recordVerdict(
    job,
    options,
    { verdict: "PASS", attested: true, proof_cmd: command },
    `${id} is attested: PASS, as an exception${command === undefined ? " for a person to check" : ""}`,
  );
}
