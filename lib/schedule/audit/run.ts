// This folder is `lc schedule`: it registers an audit, runs it when it is due, and sends the notification.
// Runs of one schedule never overlap, and one that is killed leaves no trace.
import { InputError } from "../../errors.ts";
import { withEnvironment } from "../../system/environment.ts";
import { audit, commandsToPin } from "./audit.ts";
import type { ScanOptions } from "./options.ts";
import { loadSchedule, type Schedule } from "../definition.ts";
import { isNews } from "../delta.ts";
import { exclusively } from "../exclusive.ts";
import { notify } from "./notify.ts";
import { notPinned } from "../rules.ts";
import { findRegistration, type Registration, saveRegistration } from "../registry.ts";
import { summarize } from "../report/text.ts";
import { publishRun, type RunOutcome } from "../runs.ts";
import { nextSlot } from "../timing.ts";

/** Runs a schedule because a person asked. Where it is registered here, that pins its current commands. */
export function runSchedule(
  root: string,
  name: string,
  progress?: ScanOptions["progress"],
): Promise<RunOutcome> {
  const schedule = loadSchedule(root, name);
  return exclusively(schedule, () =>
    withEnvironment(root, {}, async () => {
      const outcome = await runAndKeep(schedule, await repinned(schedule), { progress });
      return announce(outcome, schedule.notify);
    }));
}

async function repinned(schedule: Schedule): Promise<Registration | undefined> {
  const registration = findRegistration(schedule);
  try {
    return registration &&
      { ...registration, pinned: await commandsToPin(schedule), notify: schedule.notify };
  } catch (error) {
    // The run meets the same damaged job, and goes on record as failed.
    if (error instanceof InputError) return registration;
    throw error;
  }
}

/** Runs a schedule with nobody watching, so with its pinned commands only. The caller holds its lock. */
export function runUnattended(registration: Registration): Promise<RunOutcome> {
  const { root, name, env, pinned } = registration;
  const schedule = loadSchedule(root, name);
  return withEnvironment(root, env, async () => {
    const outcome = await runAndKeep(schedule, registration, { pinned: new Set(pinned) });
    if (schedule.notify && schedule.notify !== registration.notify) {
      outcome.delta.warnings.push(notPinned(schedule, schedule.notify));
    }
    return announce(outcome, schedule.notify && registration.notify);
  });
}

async function runAndKeep(
  schedule: Schedule,
  registration: Registration | undefined,
  options: ScanOptions,
): Promise<RunOutcome> {
  const draft = await audit(schedule, options);
  const run = publishRun(schedule, draft);
  // Only now is the slot used up, so a run that is killed is tried again.
  const due = nextSlot(schedule, new Date(run.time)).toISOString();
  if (registration) saveRegistration({ ...registration, due, problem: undefined });
  return { schedule, run, delta: draft.delta };
}

async function announce(outcome: RunOutcome, command: string | undefined): Promise<RunOutcome> {
  const { schedule, delta } = outcome;
  if (command && isNews(delta)) {
    delta.warnings.push(...await notify(command, schedule, delta.status, summarize(outcome)));
  }
  return outcome;
}
