import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { InputError } from "../errors.ts";
import { shellQuote } from "../shell.ts";
import { now } from "../system/clock.ts";
import { appendRecords, readRecords } from "../system/records.ts";
import { StoredFormat } from "../stored.ts";
import type { Schedule } from "./definition.ts";
import { readFindings, recentRuns } from "./runs.ts";
import { localTime } from "./timing.ts";
import type { Suppressed, Tracked } from "./track.ts";

const FORMAT = 1;
const DEFAULT_DAYS = 90;
const DAY_MS = 24 * 60 * 60 * 1000;

const Row = v.object({
  id: v.string(),
  reason: v.pipe(v.string(), v.trim(), v.nonEmpty("it is empty")),
  message: v.fallback(v.optional(v.string()), undefined),
  /** The last day on which it holds, in the schedule's zone. */
  until: v.pipe(v.string(), v.check(isDate, "expected a date such as 2027-03-31")),
});

export type Suppression = v.InferOutput<typeof Row>;

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
}

const STORED = new StoredFormat(FORMAT, Row);

const fileOf = ({ folder }: Schedule): string => join(folder, "suppressions.jsonl");

function dateIn({ zone }: Schedule, daysFromNow: number): string {
  return localTime(new Date(now().getTime() + daysFromNow * DAY_MS), zone).split(" ")[1]!;
}

/** Why each id that is suppressed today is. The last row of an id stands. */
export function activeSuppressions(schedule: Schedule): Map<string, Suppressed> {
  const { rows } = readRecords(fileOf(schedule));
  const active = new Map<string, Suppressed>();
  const today = rows.length > 0 ? dateIn(schedule, 0) : "";
  for (const { value, location } of rows) {
    const { id, reason, until, message } = STORED.check(value, location);
    if (until >= today) active.set(id, { reason: `${reason} (until ${until})`, message });
    else active.delete(id);
  }
  return active;
}

/** Keeps a finding out of the news until the end of the day `until`. */
export async function suppress(
  schedule: Schedule,
  id: string,
  reason: string,
  until: string = dateIn(schedule, DEFAULT_DAYS),
): Promise<Suppression> {
  const suppression = STORED.check({ id, reason, until }, "Cannot suppress");
  if (until < dateIn(schedule, 0)) {
    throw new InputError(`Cannot suppress until ${until}: that day has passed`);
  }
  const { message, path } = findingOf(schedule, id);
  // The path is for whoever reviews the file.
  await appendRecords(fileOf(schedule), [{ format: FORMAT, ...suppression, message, path, time: now() }]);
  return suppression;
}

/** Ends a suppression early, with a row that has expired already. */
export async function unsuppress(schedule: Schedule, id: string): Promise<void> {
  if (!activeSuppressions(schedule).has(id)) throw new InputError(`"${id}" is not suppressed`);
  const row = { format: FORMAT, id, reason: "lifted", until: dateIn(schedule, -2), time: now() };
  await appendRecords(fileOf(schedule), [row]);
}

function findingOf({ folder, name }: Schedule, id: string): Tracked {
  const { complete } = recentRuns(folder);
  const finding = complete && readFindings(complete).find((known) => known.id === id);
  if (finding) return finding;
  throw new InputError(
    `The last complete run of "${name}" has no finding "${id}"`,
    `Take the id from: lc schedule report ${shellQuote(name)}`,
  );
}
