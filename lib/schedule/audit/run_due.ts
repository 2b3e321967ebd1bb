import { Interrupted, messageOf } from "../../errors.ts";
import { shellQuote } from "../../shell.ts";
import { exists } from "../../system/files.ts";
import { withEnvironment } from "../../system/environment.ts";
import { definitionFile } from "../definition.ts";
import { AlreadyRunning, exclusively } from "../exclusive.ts";
import { notify } from "./notify.ts";
import { findRegistration, isDue, type Registration, saveRegistration, type ScheduleRef } from "../registry.ts";
import { runUnattended } from "./run.ts";
import type { RunOutcome } from "../runs.ts";

/** A run that took place, or what kept one from taking place. */
export type TickEvent = { outcome: RunOutcome } | { problem: string };

/** Runs one schedule for a tick. Whatever is wrong with it becomes an event, so that the others still run. */
export async function runDue(schedule: ScheduleRef): Promise<TickEvent | undefined> {
  try {
    return await exclusively(schedule, async () => {
      // Another tick may have run it since this one looked.
      const registration = findRegistration(schedule);
      if (!registration || !isDue(registration)) return undefined;
      try {
        return { outcome: await runUnattended(registration) };
      } catch (error) {
        if (error instanceof Interrupted) throw error;
        return reportOnce(registration, problemOf(schedule, error));
      }
    });
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    return error instanceof AlreadyRunning ? undefined : { problem: problemOf(schedule, error) };
  }
}

function problemOf({ root, name }: ScheduleRef, error: unknown): string {
  const cause = exists(definitionFile(root, name))
    ? messageOf(error)
    : `its schedule.jsonc is missing. If that is meant, run: lc schedule remove ${shellQuote(name)}`;
  return `Cannot run "${name}" in ${root}: ${cause}`;
}

/** The schedule stays due, so every tick tries again; only the first says so. */
async function reportOnce(registration: Registration, problem: string): Promise<TickEvent | undefined> {
  if (registration.problem === problem) return undefined;
  saveRegistration({ ...registration, problem });
  const { root, env, notify: command } = registration;
  if (command && exists(root)) {
    await withEnvironment(root, env, () => notify(command, registration, "failed", problem));
  }
  return { problem };
}
