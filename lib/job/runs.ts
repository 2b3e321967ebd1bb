import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import type { CheckRun } from "../proof/check_run.ts";
import { now } from "../system/clock.ts";
import { appendRecords } from "../system/records.ts";

/** A row of `proofs.jsonl`: one run that `lc` saw during the work. */
export const RecordedRunSchema = v.object({
  item: v.string(),
  /** `frozen` is question 2, asked early by `lc green`. */
  step: v.string(),
  /** The id of the challenge that ran, where it was one. */
  challenge: v.optional(v.string()),
  command: v.string(),
  exit: v.number(),
  passed: v.optional(v.boolean(), false),
  /** The step did not go through. */
  refused: v.optional(v.boolean(), false),
  /** A test runner printed a summary. */
  summary: v.optional(v.boolean(), false),
  load_error: v.optional(v.boolean(), false),
  time: v.optional(v.string()),
  ms: v.optional(v.number(), 0),
  tree: v.optional(v.string(), ""),
  tail: v.optional(v.string()),
});

export type RecordedRun = v.InferOutput<typeof RecordedRunSchema>;

interface RunOf {
  item: string;
  step: "red" | "green" | "frozen" | "verdict" | "attest" | "challenge";
  challenge?: string;
  tree?: string;
  refused: boolean;
}

export async function recordRun(
  folder: string,
  about: RunOf,
  run: CheckRun,
): Promise<void> {
  // `lc status` and the hooks read these rows, and should not load what runs a check.
  const { hasSummary, neverAsserted } = await import("../proof/check_run.ts");
  const { command, exit, passed, ms, tail } = run;
  const seen = { summary: hasSummary(run), load_error: neverAsserted(run) };
  await appendRecords(join(folder, "proofs.jsonl"), [{
    ...about,
    command,
    exit,
    passed,
    ...seen,
    time: now().toISOString(),
    ms,
    tail,
  }]);
}
