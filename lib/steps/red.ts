import { InputError } from "../errors.ts";
import { itemOf } from "../job/job.ts";
import { handoverIn } from "../ledger/rows.ts";
import { unlessBlind } from "../proof/blind_search.ts";
import { type CheckRun, howItFailed, neverAsserted } from "../proof/check_run.ts";
import { shellQuote } from "../shell.ts";
import { Trees } from "../tree/trees.ts";
import { openForStep } from "../job/find.ts";
import { recordRun } from "../job/runs.ts";
import { takeOwnership } from "../job/session.ts";
import { secretsInCommand } from "./secret_warnings.ts";
import {
  inconclusive,
  otherHolder,
  realProof,
  refusalAfter,
  requireMode,
  runStep,
  type Step,
  type StepOptions,
} from "./step.ts";

export interface RedOptions extends StepOptions {
  /** The item's check, as a shell line. In a job that fixes what an audit found, by default the audit's check. */
  command?: string;
}

function passesAlready(id: string, run: CheckRun): Error {
  const green = (flag: string): string => `\`lc green ${shellQuote(id)}${flag} -- ${shellQuote(run.command)}\``;
  return refusalAfter(
    run,
    `The check for ${id} passes, so it has not been seen to fail`,
    `Write a check that fails until the work is done. If you have made the change already, run ${green("")}; ` +
      `if it held before the job, ${green(" --already <reason>")}; if the test is itself the deliverable, ` +
      green(" --check-only <reason>"),
  );
}

/** Runs an item's check now, and records it where it fails. */
export async function red(options: RedOptions): Promise<Step> {
  const { id } = options;
  const job = openForStep(options);
  requireMode(job, "done", "red", id);
  const command = options.command ?? handoverIn(itemOf(job, id).raw)?.check;
  if (command === undefined) throw new InputError("Expected a command after --", `lc red ${shellQuote(id)} -- <check>`);
  const holder = otherHolder(job, id, realProof(command));
  const { tree } = await (await Trees.open(job.root, job.state)).snapshot();
  const run = await unlessBlind(await runStep(job, `red ${id}`, command, options));
  const refusal = inconclusive(run) ?? (run.passed ? passesAlready(id, run) : undefined);
  await recordRun(job.folder, { item: id, step: "red", tree, refused: refusal !== undefined }, run);
  takeOwnership(job);
  if (refusal) throw refusal;
  return {
    job: job.name,
    id,
    summary: `${id} is red: the check ${howItFailed(run)}`,
    output: run.tail,
    warnings: [
      ...secretsInCommand(job.root, command),
      ...holder ? [`${holder} holds this proof, so lc green will refuse it: narrow it to ${id}'s own test`] : [],
      ...neverAsserted(run)
        ? [
          "No assertion failed: the check did not load, called something that is not there, or found no test. That is fine for code that is yet to be written",
        ]
        : [],
    ],
    next: `make the change, then lc green ${shellQuote(id)}`,
  };
}
