import { InputError } from "../../errors.ts";
import type { Finding } from "../../finding.ts";
import { judge } from "../../rule.ts";
import { now } from "../../system/clock.ts";
import { commandsToPin } from "./audit.ts";
import type { Via } from "../choices.ts";
import { loadSchedule, type Schedule, scheduleNames } from "../definition.ts";
import { openCount } from "../delta.ts";
import { machineId, readRegistry, type Registration, type ScheduleRef } from "../registry.ts";
import { PINNING_RULES, TRIGGER_RULES } from "../rules.ts";
import { recentRuns, type StoredRun } from "../runs.ts";
import { nextSlot, type Timing } from "../timing.ts";
import { loadScheduler } from "../triggers/load.ts";
import { PERIOD_MINUTES } from "../triggers/trigger.ts";

/** How one schedule stands. Times are ISO 8601. */
export interface ScheduleStatus extends ScheduleRef, Partial<Timing> {
  /** Absent where this machine does not run it. */
  via?: Via;
  owner?: string;
  last?: Pick<StoredRun, "run" | "time" | "status" | "reason">;
  lastComplete?: string;
  open?: number;
  next?: string;
  /** A slot has gone by, and no run has completed since. */
  overdue: boolean;
  problem?: string;
  warnings: Finding[];
}

/** The schedules that the project at `root` defines, then all others that this machine runs. */
export async function listSchedules(root: string): Promise<{ schedules: ScheduleStatus[]; damaged: string[] }> {
  const { registrations, damaged } = readRegistry();
  const registered = new Map(registrations.map((one) => [machineId(one), one]));
  const all = [...scheduleNames(root).map((name) => ({ root, name })), ...registrations];
  const schedules: ScheduleStatus[] = [];
  for (const [id, one] of new Map(all.map((one) => [machineId(one), one]))) {
    schedules.push(await statusOf(one, registered.get(id)));
  }
  return { schedules, damaged };
}

async function statusOf({ root, name }: ScheduleRef, registration?: Registration): Promise<ScheduleStatus> {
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
  const { name, notify } = schedule;
  if (!registration) return judge(TRIGGER_RULES, { name, isInPlace: false });
  const { via, pinned } = registration;
  const isInPlace = via === "none" || await (await loadScheduler(via)).isInstalled(machineId(schedule));
  return [
    ...judge(PINNING_RULES, { name, commands: await commandsToPin(schedule), pinned }),
    ...judge(PINNING_RULES, { name, commands: notify ? [notify] : [], pinned: [registration.notify] }),
    ...judge(TRIGGER_RULES, { name, via, isInPlace }),
  ];
}
