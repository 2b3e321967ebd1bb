import { join } from "node:path";
import { InputError } from "../../errors.ts";
import type { Finding } from "../../finding.ts";
import { judge } from "../../rule.ts";
import { now } from "../../system/clock.ts";
import { exists, makeFolder, remove } from "../../system/files.ts";
import { homeFolder } from "../../system/places.ts";
import { withEnvironment } from "../../system/environment.ts";
import { quoteLines, tail } from "../../words.ts";
import { audit, commandsToPin } from "./audit.ts";
import type { ScanOptions } from "./options.ts";
import type { Via } from "../choices.ts";
import { definitionFile, noSuchSchedule, saveSchedule, type Schedule } from "../definition.ts";
import { exclusively } from "../exclusive.ts";
import {
  findRegistration,
  machineId,
  readRegistry,
  type Registration,
  registryFolder,
  removeRegistration,
  saveRegistration,
  type ScheduleRef,
} from "../registry.ts";
import { TRIGGER_RULES } from "../rules.ts";
import { publishRun, type RunOutcome } from "../runs.ts";
import { nextSlot, timingWarnings } from "../timing.ts";
import { detectScheduler } from "../triggers/detect.ts";
import { loadScheduler } from "../triggers/load.ts";
import { triggerOf } from "../triggers/trigger.ts";

/** Enough for a scanner to be found and to word things as it did. Secrets are never stored. */
const KEPT_VARIABLES = ["PATH", "LANG", "LC_ALL"];

export interface Enrolment {
  registration: Registration;
  /** What was installed, in words. */
  trigger?: string;
  warnings: Finding[];
}

/** Takes a first run, saves the schedule and has this machine run it. If the run fails, nothing changes. */
export function createSchedule(
  schedule: Schedule,
  { via, progress }: { via?: Via } & Pick<ScanOptions, "progress"> = {},
): Promise<RunOutcome & Enrolment> {
  if (exists(join(schedule.folder, "contract.jsonc"))) {
    throw new InputError(`"${schedule.name}" is the name of a job`, "Choose another with --name");
  }
  return exclusively(schedule, () =>
    withEnvironment(schedule.root, {}, async () => {
      const draft = await audit(schedule, { progress });
      const { status, reason, hint } = draft.delta;
      if (status === "failed") {
        const said = tail(Object.values(draft.logs).join(""), 8);
        throw new InputError(`${reason}. Nothing was scheduled${said && `\n${quoteLines(said)}`}`, hint);
      }
      const enrolment = await enrol(schedule, via);
      try {
        saveSchedule(schedule);
      } catch (error) {
        if (!isDefined(schedule)) await deregister(schedule);
        throw error;
      }
      return { schedule, run: publishRun(schedule, draft), delta: draft.delta, ...enrolment };
    }));
}

/** Has this machine run a schedule that the project already defines, with its commands as they are now. */
export function registerSchedule(schedule: Schedule, via?: Via): Promise<Enrolment> {
  return exclusively(schedule, () => enrol(schedule, via));
}

async function enrol(schedule: Schedule, chosen: Via | undefined): Promise<Enrolment> {
  const { root, name, notify } = schedule;
  const earlier = readRegistry().registrations.find((one) => one.root === root && one.name === name);
  const via = chosen ?? earlier?.via ?? await detectScheduler();
  const kept = Object.entries(Deno.env.toObject()).filter(([key]) => KEPT_VARIABLES.includes(key.toUpperCase()));
  const env = { ...Object.fromEntries(kept), HOME: homeFolder() };
  const due = nextSlot(schedule, now()).toISOString();
  const registration = { root, name, via, due, pinned: await commandsToPin(schedule), notify, env };

  makeFolder(registryFolder());
  const trigger = via === "none" ? undefined : await (await loadScheduler(via)).install(triggerOf(schedule));
  if (earlier && earlier.via !== via) await uninstall(earlier);
  saveRegistration(registration);

  const isInPlace = via !== "none" || chosen === "none";
  const warnings = [...timingWarnings(schedule, now()), ...judge(TRIGGER_RULES, { name, via, isInPlace })];
  return { registration, trigger, warnings };
}

async function uninstall(registration: Registration): Promise<void> {
  if (registration.via !== "none") {
    await (await loadScheduler(registration.via)).uninstall(machineId(registration));
  }
}

async function deregister(schedule: ScheduleRef): Promise<void> {
  const registration = findRegistration(schedule);
  if (registration) await uninstall(registration);
  removeRegistration(schedule);
}

function isDefined({ root, name }: ScheduleRef): boolean {
  return exists(definitionFile(root, name));
}

/**
 * Removes a schedule with its trigger, and keeps its runs. Where the project has none of that name, it removes
 * those of projects that were deleted or moved.
 */
export async function removeSchedule(root: string, name: string): Promise<ScheduleRef[]> {
  const here = { root, name };
  const removed = isDefined(here) || findRegistration(here)
    ? [here]
    : readRegistry().registrations.filter((one) => one.name === name && !isDefined(one));
  if (removed.length === 0) throw noSuchSchedule(root, name);
  for (const one of removed) {
    await exclusively(one, async () => {
      await deregister(one);
      remove(definitionFile(one.root, one.name));
    });
  }
  return removed;
}
