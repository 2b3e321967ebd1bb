import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { InputError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { now } from "../system/clock.ts";
import { exists, listFolder, writeAtomic } from "../system/files.ts";
import { LOOPS } from "../system/places.ts";
import { StoredFormat } from "../stored.ts";
import { type Locator, validate } from "../validate.ts";
import { Scope, Text } from "./scope.ts";
import { checkTiming } from "./timing.ts";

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

const STORED = new StoredFormat(1, Definition);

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
  location: Locator,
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
  const { stored, document: { locate } } = STORED.open(path, LIMITS.recordBytes);
  const schedule = { name, root, folder: scheduleFolder(root, name), ...stored };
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
  STORED.write(definitionFile(root, name), definition);
}
