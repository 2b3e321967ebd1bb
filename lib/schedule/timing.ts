import { Cron, CronPattern } from "npm:croner@11.2.0";
import { InputError, messageOf } from "../errors.ts";
import type { Finding } from "../finding.ts";
import { judge } from "../rule.ts";
import { SLOT_RULES } from "./rules.ts";

/** When a schedule is due. */
export interface Timing {
  /** Five fields. */
  cron: string;
  zone: string;
}

export interface TimingRequest {
  /** `hourly`, `daily`, `weekly`, `monthly` or a cron expression. */
  when: string;
  at?: string;
  on?: string;
  zone?: string;
}

const INTERVALS = ["hourly", "daily", "weekly", "monthly"];
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
/** Off the hour, when hosted schedulers are busiest, and clear of the night's clock changes. */
const DEFAULT_TIME = "09:17";
const USAGE = `Use hourly, daily, weekly, monthly, or five cron fields in quotes, such as "17 9 * * 1-5"`;

/** The interval that `when` names, if it is a word and not a cron expression. */
export function intervalOf(when: string): string | undefined {
  return INTERVALS.find((interval) => interval === when.trim().toLowerCase().replace(/^@/, ""));
}

export function parseTiming({ when, at, on, zone }: TimingRequest, today: Date): Timing {
  const interval = intervalOf(when);
  if (!interval && (at ?? on) !== undefined) {
    throw new InputError(`Cannot use --at or --on with "${when}"`, USAGE);
  }
  const cron = interval ? expand(interval, at ?? DEFAULT_TIME, on) : when.trim().split(/\s+/).join(" ");
  const timing = { cron, zone: zone ?? machineZone() };
  checkTiming(timing, today);
  // Other schedulers know a zone only in its own letter case.
  const spelled = new Intl.DateTimeFormat("en", { timeZone: timing.zone }).resolvedOptions().timeZone;
  return spelled.toLowerCase() === timing.zone.toLowerCase() ? { cron, zone: spelled } : timing;
}

function machineZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isZone(timeZone) ? timeZone : "UTC";
}

function isZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return /^[A-Za-z]/.test(timeZone);
  } catch {
    return false;
  }
}

function expand(interval: string, at: string, on: string | undefined): string {
  const [, hour, minute] = /^([01]?\d|2[0-3])?:([0-5]\d)$/.exec(at.trim()) ?? [];
  if (!minute || (!hour && interval !== "hourly")) {
    throw new InputError(`Cannot read --at "${at}": expected HH:MM, from 00:00 to 23:59`);
  }
  const time = `${Number(minute)} ${interval === "hourly" ? "*" : Number(hour)}`;
  if (interval === "weekly") return `${time} * * ${weekday(on ?? "monday")}`;
  if (interval === "monthly") return `${time} ${dayOfMonth(on ?? "1")} * *`;
  if (on !== undefined) {
    throw new InputError(`Cannot use --on with ${interval}: it is for weekly and monthly`);
  }
  return `${time} * * *`;
}

function weekday(given: string): number {
  const word = given.trim().toLowerCase();
  if (/^[0-7]$/.test(word)) return Number(word) % 7;
  const day = word.length < 3 ? -1 : WEEKDAYS.findIndex((name) => name.startsWith(word));
  if (day < 0) throw new InputError(`Cannot read --on "${given}": expected a weekday, such as mon`);
  return day;
}

function dayOfMonth(given: string): number {
  if (/^(?:0?[1-9]|[12]\d|3[01])$/.test(given.trim())) return Number(given);
  throw new InputError(`Cannot read --on "${given}": expected a day of the month, from 1 to 31`);
}

/** Refuses a timing that never comes, or that schedulers would read in different ways. */
export function checkTiming(timing: Timing, today: Date): void {
  const { cron, zone } = timing;
  if (!isZone(zone)) {
    throw new InputError(`Unknown time zone "${zone}"`, "Use an IANA name, such as Europe/Berlin or UTC");
  }
  const fields = cron.split(" ");
  if (fields.length !== 5 || !fields.every((field) => /^(?:[\d*,/-]|[a-z]{3})+$/i.test(field))) {
    throw new InputError(`Cannot read the schedule "${cron}"`, USAGE);
  }
  if (fields[2] !== "*" && fields[4] !== "*") {
    throw new InputError(
      `Cannot use "${cron}": schedulers disagree on what a day of the month with a weekday means`,
      "Set one of the two fields to *",
    );
  }
  nextSlot(timing, today);
}

/** The first slot after `time`. One inside a clock change's gap comes right after it, and none comes twice. */
export function nextSlot({ cron, zone }: Timing, time: Date): Date {
  let next: Date | null;
  try {
    next = new Cron(cron, { mode: "5-part", timezone: zone, fixedTimeRule: "no-wildcard" }).nextRun(time);
  } catch (error) {
    const cause = messageOf(error).replace(/^Cron\w+: /, "");
    throw new InputError(`Cannot read the schedule "${cron}": ${cause}`, USAGE);
  }
  if (!next) throw new InputError(`Cannot use "${cron}": no such date ever comes`, USAGE);
  return next;
}

/** The values that each field of a checked expression allows. Sunday is 0. */
export function fieldValues(cron: string): Record<"minutes" | "hours" | "days" | "weekdays", number[]> {
  const { minute, hour, day, dayOfWeek } = new CronPattern(cron, undefined, { mode: "5-part" });
  const chosen = (flags: number[], first = 0): number[] => flags.flatMap((on, at) => on ? [first + at] : []);
  return { minutes: chosen(minute), hours: chosen(hour), days: chosen(day, 1), weekdays: chosen(dayOfWeek) };
}

export function timingWarnings({ cron, zone }: Timing, today: Date): Finding[] {
  const { hours, days } = fieldValues(cron);
  const noonIn = (month: number): string =>
    localTime(new Date(Date.UTC(today.getUTCFullYear(), month, 1, 12)), zone).slice(15, 20);
  return judge(SLOT_RULES, { hours, days, zone, clocksChange: noonIn(0) !== noonIn(6) });
}

/** `Mon 2027-01-11 09:17 Europe/Berlin`. */
export function localTime(time: Date, timeZone: string): string {
  const day = time.toLocaleDateString("en", { timeZone, weekday: "short" });
  // Swedish writes dates and times in ISO order.
  return `${day} ${time.toLocaleString("sv", { timeZone }).slice(0, 16)} ${timeZone}`;
}
