import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { InputError } from "../errors.ts";
import { now } from "../system/clock.ts";
import { listFolder, remove } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { stateFolder } from "../system/places.ts";
import { StoredFormat } from "../stored.ts";
import { VIAS } from "./choices.ts";

const Registration = v.object({
  root: v.string(),
  name: v.string(),
  via: v.picklist(VIAS),
  /** Kept here, so that a tick with nothing due opens no project and does no date arithmetic. */
  due: v.pipe(v.string(), v.isoTimestamp()),
  /** The commands that a tick may run. */
  pinned: v.array(v.string()),
  notify: v.optional(v.string()),
  /** What a scheduler's bare environment lacks. */
  env: v.record(v.string(), v.string()),
  /** What kept the last tick from running it. */
  problem: v.optional(v.string()),
});

/** This machine's consent to run one schedule of one project. */
export type Registration = v.InferOutput<typeof Registration>;
const STORED = new StoredFormat(1, Registration);

export interface ScheduleRef {
  root: string;
  name: string;
}

export function isDue({ due }: Registration): boolean {
  return new Date(due) <= now();
}

export function registryFolder(): string {
  return join(stateFolder(), "schedules");
}

/** Tells this schedule from all others on the machine, in characters that every scheduler takes. */
export function machineId({ root, name }: ScheduleRef): string {
  return `lc-${slug(name)}-${shortHash(`${root}\0${name}`)}`;
}

export function slug(name: string): string {
  return name.toLowerCase().match(/[a-z0-9]+/g)?.join("-").slice(0, 30).replace(/-$/, "") ?? "audit";
}

function registrationFile(schedule: ScheduleRef): string {
  return join(registryFolder(), `${machineId(schedule)}.json`);
}

/** All that is registered on this machine. A damaged file is named, and does not hide the others. */
export function readRegistry(): { registrations: Registration[]; damaged: string[] } {
  const registrations: Registration[] = [];
  const damaged: string[] = [];
  for (const { name } of listFolder(registryFolder()).filter(({ name }) => /^lc-.*\.json$/.test(name))) {
    try {
      registrations.push(STORED.open(join(registryFolder(), name)).stored);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      damaged.push(error.message);
    }
  }
  return { registrations, damaged };
}

export function findRegistration(schedule: ScheduleRef): Registration | undefined {
  return STORED.read(registrationFile(schedule));
}

export function saveRegistration(registration: Registration): void {
  STORED.write(registrationFile(registration), registration);
}

export function removeRegistration(schedule: ScheduleRef): void {
  remove(registrationFile(schedule));
}
