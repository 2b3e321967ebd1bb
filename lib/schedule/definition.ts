import { join } from "node:path";
import * as v from "valibot";
import { InputError } from "../errors.ts";
import { type JsoncDocument, parseJsonc } from "../jsonc.ts";
import { LIMITS } from "../limits.ts";
import { now } from "../system/clock.ts";
import { exists, listFolder, readText, writeAtomic } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { LOOPS } from "../system/places.ts";
import { checkFormat, validate } from "../validate.ts";
import { Scope, Text } from "./scope.ts";
import { checkTiming } from "./timing.ts";

const FORMAT = 1;
const FILE = "schedule.jsonc";
const DEFAULT_KEEP = 100;

const Positive = v.pipe(v.number(), v.safeInteger(), v.minValue(1));

const Definition = v.object({
  cron: Text,
  zone: Text,
  scope: Scope,
  notify: v.optional(Text),
  owner: v.optional(v.string()),
  timeout: v.optional(Positive),
  keep: v.optional(Positive, DEFAULT_KEEP),
});

/** A schedule as the project defines it. Whether this machine runs it is a matter of the registry. */
export interface Schedule extends v.InferOutput<typeof Definition> {
  name: string;
  root: string;
  folder: string;
}

function scheduleFolder(root: string, name: string): string {
  if (!/^(?![.\s-])[^/\\\p{Cc}]{1,60}(?<![.\s])$/u.test(name) || name.toLowerCase() === "index.md") {
    throw new InputError(
      `Cannot name a schedule "${name}"`,
      "Use up to 60 characters, with no slash, that neither start nor end with a dot or a space",
    );
  }
  return join(root, LOOPS, name);
}

export function definitionFile(root: string, name: string): string {
  return join(root, LOOPS, name, FILE);
}

export function scheduleNames(root: string): string[] {
  return listFolder(join(root, LOOPS)).map(({ name }) => name)
    .filter((name) => exists(definitionFile(root, name)));
}

/** A schedule from its settings, with the defaults filled in. `location` is what errors blame. */
export function toSchedule(
  root: string,
  name: string,
  settings: unknown,
  location: string | JsoncDocument["locate"],
): Schedule {
  return { name, root, folder: scheduleFolder(root, name), ...validate(Definition, settings, location) };
}

export function noSuchSchedule(root: string, name: string): InputError {
  const names = scheduleNames(root);
  return new InputError(
    `There is no schedule "${name}" in ${root}`,
    names.length > 0 ? `Use one of: ${names.join(", ")}` : "Make one with: lc schedule weekly",
  );
}

export function loadSchedule(root: string, name: string): Schedule {
  const path = definitionFile(root, name);
  if (!exists(path)) throw noSuchSchedule(root, name);
  const { value, locate } = parseJsonc(readText(path, LIMITS.recordBytes), displayPath(path));
  checkFormat(value, FORMAT, locate(["format"]));
  const schedule = toSchedule(root, name, value, locate);
  try {
    checkTiming(schedule, now());
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${locate(["cron"])}: ${error.message}`, error.hint) : error;
  }
  return schedule;
}

export function saveSchedule({ name, root, folder, ...definition }: Schedule): void {
  const ignore = join(folder, ".gitignore");
  // Runs are one machine's history, and a run at night should not leave the work tree dirty.
  if (!exists(definitionFile(root, name)) && !exists(ignore)) {
    writeAtomic(ignore, "/runs/\n/latest\n.*.tmp\n");
  }
  writeAtomic(definitionFile(root, name), `${JSON.stringify({ format: FORMAT, ...definition }, null, 2)}\n`);
}
