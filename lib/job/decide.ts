import { join } from "node:path";
import { InputError } from "../errors.ts";
import { now } from "../system/clock.ts";
import { appendRecords } from "../system/records.ts";
import { openForStep } from "./find.ts";
import type { JobOptions } from "./job.ts";
import { nextId } from "./next_id.ts";
import { fromRoot } from "./step.ts";

export interface DecideOptions extends JobOptions {
  question: string;
  resolution: string;
  /** Item ids, paths, or `FILE::TEST`. */
  affects?: string[];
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
  const ids = new Set(job.ledger.items.map(({ id }) => id));
  const affects = (options.affects ?? []).map((target) =>
    ids.has(target) ? target : fromRoot(job, target, options.cwd)
  );
  const [row] = await appendRecords(join(job.folder, "decisions.jsonl"), (standing) => [{
    id: nextId("D", standing.map(({ value }) => value.id)),
    question,
    resolution,
    rule_applied: rule,
    affects,
    confidence,
    time: now().toISOString(),
  }]);
  return { job: job.name, id: row!.id };
}
