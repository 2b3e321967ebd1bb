import { InputError } from "../errors.ts";
import type { Finding } from "../finding.ts";
import { now } from "../system/clock.ts";
import { commandsToPin } from "./audit.ts";
import type { Via } from "./choices.ts";
import { loadSchedule, type Schedule, scheduleNames } from "./definition.ts";
import { openCount } from "./delta.ts";
import { machineId, readRegistry, type Registration, type ScheduleRef } from "./registry.ts";
import { notPinned, notRegistered } from "./rules.ts";
import { recentRuns, type Run } from "./runs.ts";
import { nextSlot, type Timing } from "./timing.ts";
import { loadScheduler, PERIOD_MINUTES } from "./triggers/trigger.ts";

/** How one schedule stands. Times are ISO 8601. */
export interface Standing extends ScheduleRef, Partial<Timing> {
  /** Absent where this machine does not run it. */
  via?: Via;
  owner?: string;
  last?: Pick<Run, "run" | "time" | "status" | "reason">;
  lastComplete?: string;
  open?: number;
  next?: string;
  /** A slot has gone by, and no run has completed since. */
  overdue: boolean;
  problem?: string;
  warnings: Finding[];
}

/** The schedules that the project at `root` defines, then all others that this machine runs. */
export async function listSchedules(root: string): Promise<{ schedules: Standing[]; damaged: string[] }> {
  const { registrations, damaged } = readRegistry();
  const registered = new Map(registrations.map((one) => [machineId(one), one]));
  const all = [...scheduleNames(root).map((name) => ({ root, name })), ...registrations];
  const schedules: Standing[] = [];
  for (const [id, one] of new Map(all.map((one) => [machineId(one), one]))) {
    schedules.push(await standingOf(one, registered.get(id)));
  }
  return { schedules, damaged };
}

async function standingOf({ root, name }: ScheduleRef, registration?: Registration): Promise<Standing> {
  const known = { name, root, via: registration?.via, next: registration?.due };
  try {
    const schedule = loadSchedule(root, name);
    const { latest, complete } = recentRuns(schedule.folder);
    const expected = complete ? nextSlot(schedule, new Date(complete.time)) : registration?.due;
    return {
      ...known,
      cron: schedule.cron,
      zone: schedule.zone,
      owner: schedule.owner,
      last: latest && { run: latest.run, time: latest.time, status: latest.status, reason: latest.reason },
      lastComplete: complete?.time,
      open: complete && openCount(complete.counts),
      overdue: isLongPast(expected),
      problem: registration?.problem,
      warnings: await warningsOf(schedule, registration),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...known, overdue: isLongPast(registration?.due), problem: error.message, warnings: [] };
  }
}

/** Two triggers have had the time to fire. */
function isLongPast(slot: Date | string | undefined): boolean {
  return slot !== undefined && now().getTime() - new Date(slot).getTime() > 2 * PERIOD_MINUTES * 60_000;
}

async function warningsOf(schedule: Schedule, registration?: Registration): Promise<Finding[]> {
  if (!registration) return [notRegistered(schedule)];
  const { via, pinned, notify } = registration;
  const unpinned = (await commandsToPin(schedule)).filter((command) => !pinned.includes(command));
  if (schedule.notify && schedule.notify !== notify) unpinned.push(schedule.notify);
  const warnings = unpinned.map((command) => notPinned(schedule, command));
  if (via !== "none" && !await (await loadScheduler(via)).isInstalled(machineId(schedule))) {
    warnings.push(notRegistered(schedule, `Its ${via} trigger is gone`));
  }
  return warnings;
}
