import { join } from "node:path";
import { InputError } from "../errors.ts";
import { now } from "../system/clock.ts";
import { appendRecords } from "../system/records.ts";
import { withoutSecrets } from "../system/secrets.ts";
import type { Job } from "./job.ts";

const OWN_FIELDS = ["phase", "decision", "time"];

/** Appends one phase's counters to a job's `metrics.jsonl`. */
export async function recordMetric(
  { folder, root }: Job,
  phase: string,
  counters: Record<string, number>,
  decision?: string,
): Promise<void> {
  const taken = OWN_FIELDS.find((name) => Object.hasOwn(counters, name));
  if (taken) throw new InputError(`Cannot name a counter "${taken}"`, "Choose another name, such as seconds");
  await appendRecords(join(folder, "metrics.jsonl"), [{
    phase,
    ...counters,
    decision: withoutSecrets(root, decision),
    time: now().toISOString(),
  }]);
}
