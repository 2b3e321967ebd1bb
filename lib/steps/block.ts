import { InputError } from "../errors.ts";
import { openForStep } from "../job/find.ts";
import { itemOf } from "../job/job.ts";
import { checkVerdictOptions, recordVerdict, type VerdictOptions } from "./record_verdict.ts";
import type { Step } from "./step.ts";

export interface BlockOptions extends VerdictOptions {
  reason: string;
}

/** Records that an item cannot be finished, and why. */
export async function block(options: BlockOptions): Promise<Step> {
  const { id, reason } = options;
  const job = openForStep(options);
  itemOf(job, id);
  checkVerdictOptions(job, options);
  if (!reason.trim()) throw new InputError("BLOCKED needs a reason");
  const step = await recordVerdict(
    job,
    options,
    { verdict: "BLOCKED", blocked_reason: reason },
    `${id} is BLOCKED`,
  );
  const blocked = job.ledger.items.filter((item) => item.id === id || item.latest?.verdict === "BLOCKED").length;
  const allowed = job.contract.allow_blocked;
  if (blocked > allowed) {
    step.warnings.push(
      `The job allows ${allowed} blocked and now has ${blocked}, so the gate will fail. Tell the user why`,
    );
  }
  return step;
}
