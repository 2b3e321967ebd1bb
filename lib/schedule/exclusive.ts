import { join } from "node:path";
import { InputError } from "../errors.ts";
import { withLock } from "../system/lock.ts";
import { LOOPS, stateFolderOf } from "../system/places.ts";
import type { ScheduleRef } from "./registry.ts";

export class AlreadyRunning extends InputError {}

/** Runs `work` unless another process is running or changing the schedule. */
export function exclusively<T>({ root, name }: ScheduleRef, work: () => T | Promise<T>): Promise<T> {
  return withLock(join(stateFolderOf(join(root, LOOPS, name)), "run.lock"), work, () => {
    throw new AlreadyRunning(
      `The schedule "${name}" is already running`,
      "Try again when that run has ended",
    );
  });
}
