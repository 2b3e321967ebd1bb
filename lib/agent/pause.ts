import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { ifCurrent, recordsHash, withdraw } from "../job/receipt.ts";
import { now } from "../system/clock.ts";
import { StoredFormat } from "../stored.ts";

const PAUSE = "paused.json";

/** A pause is tied to the records as they were, so any recorded step ends it without knowing of it. */
const PauseSchema = v.object({ reason: v.string(), time: v.string(), records: v.string() });
export type Pause = v.InferOutput<typeof PauseSchema>;
const STORED = new StoredFormat(1, PauseSchema);

/** Notes that the job in `folder` waits for a person. The folder gets committed, so mask `reason` first. */
export function pauseJob(folder: string, reason: string): void {
  STORED.write(join(folder, PAUSE), { reason, time: now().toISOString(), records: recordsHash(folder) });
}

export function endPause(folder: string): void {
  withdraw(join(folder, PAUSE));
}

/** The job's pause, unless a step was recorded since. */
export function currentPause(folder: string): Pause | undefined {
  return ifCurrent(folder, () => STORED.read(join(folder, PAUSE)));
}
