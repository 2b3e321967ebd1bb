import { join } from "node:path";
import { InputError } from "../errors.ts";
import { waivableCodes } from "../gate/codes.ts";
import { now } from "../system/clock.ts";
import { appendRecords } from "../system/records.ts";
import { withoutSecrets } from "../system/secrets.ts";
import { openForStep } from "../job/find.ts";
import type { JobOptions } from "../job/job.ts";
import { idMaker } from "../job/next_id.ts";
import { fromRoot } from "./step.ts";

export interface DecideOptions extends JobOptions {
  question: string;
  resolution: string;
  /** Item ids, paths, or `FILE::TEST`. */
  affects?: string[];
  /** The codes of the findings that it answers where it `affects`. Each one answered is an exception. */
  waive?: string[];
  /** The rule or precedent that settled it. */
  rule?: string;
  confidence?: string;
}

/** Puts a decision on the record, for a person to ratify. Gives its id. */
export async function decide(options: DecideOptions): Promise<{ job: string; id: string }> {
  const { question, resolution, rule, confidence } = options;
  const job = openForStep(options);
  if (!question.trim() || !resolution.trim() || resolution === "<why>") {
    throw new InputError(
      "A decision needs a question and a resolution",
      "Say what was decided, and why, in --resolution",
    );
  }
  const waives = waivableCodes("--waive", options.waive);
  if (waives.length > 0 && !options.affects?.length) {
    throw new InputError(
      "--waive answers a finding in one place",
      "Add --affects <item or path>, as the finding gives it",
    );
  }
  const ids = new Set(job.ledger.items.map(({ id }) => id));
  const affects = (options.affects ?? []).map((target) =>
    ids.has(target) ? target : fromRoot(job, target, options.cwd)
  );
  const nextId = await idMaker(job.root);
  const [row] = await appendRecords(join(job.folder, "decisions.jsonl"), (earlier) => [{
    id: nextId("D", earlier.map(({ value }) => value.id)),
    question: withoutSecrets(job.root, question),
    resolution: withoutSecrets(job.root, resolution),
    rule_applied: rule,
    affects,
    // Written even when empty: a row without it is from a release in which `affects` alone could waive an item.
    waives,
    confidence,
    time: now().toISOString(),
  }]);
  return { job: job.name, id: row!.id };
}
