import type { GateResult } from "../result.ts";
import type { Job } from "../job/job.ts";
import { statusOf } from "../job/status.ts";

const STAGE = { red: 1, verdict: 2, challenged: 3, pass: 4, accepted: 5 } as const;

/** How far each item has come. An untouched item has no entry. */
export type ItemProgress = ReadonlyMap<string, number>;

/** The stages of a job's items. With a result of the gate, those that it accepted are one further. */
export function progressOf(job: Job, gate?: GateResult): ItemProgress {
  const open = new Map(statusOf(job).remaining.map(({ id, state }) => [id, state]));
  const accepted = new Set(gate?.items.filter(({ finished }) => finished).map(({ id }) => id));
  return new Map(job.ledger.items.flatMap(({ id, latest }): [string, number][] => {
    if (open.get(id) === "challenged") return [[id, STAGE.challenged]];
    if (open.has(id)) return open.get(id) === "red" ? [[id, STAGE.red]] : [];
    if (latest?.verdict !== "PASS") return [[id, STAGE.verdict]];
    return [[id, accepted.has(id) ? STAGE.accepted : STAGE.pass]];
  }));
}

/**
 * Compares the items with the furthest that each has ever been, so that neither an edit of the records nor
 * going back and forth counts as progress.
 */
export function advance(furthest: ItemProgress, current: ItemProgress): { advanced: string[]; furthest: ItemProgress } {
  const further = [...current].filter(([id, stage]) => stage > (furthest.get(id) ?? 0));
  return { advanced: further.map(([id]) => id), furthest: new Map([...furthest, ...further]) };
}
