import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { InputError } from "../errors.ts";
import { LIMITS, megabytes } from "../limits.ts";
import { attempt, listFolder, readText, remove, writeAtomic } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { parseRecords, toJsonl } from "../system/records.ts";
import { StoredFormat } from "../stored.ts";
import { validate } from "../validate.ts";
import type { Schedule } from "./definition.ts";
import { byBucket, type Delta, STATUSES } from "./delta.ts";
import { Scope } from "./scope.ts";
import { BUCKETS, type Tracked } from "./track.ts";

export const RUN_FILE = "run.json";
export const FINDINGS_FILE = "findings.jsonl";

const text = v.optional(v.string());
const amount = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Time = v.pipe(v.string(), v.isoTimestamp());

/** Format 2 tells findings apart by more than format 1 did. */
const FORMAT = 2;

const RunRecord = v.object({
  format: v.optional(amount),
  run: amount,
  time: Time,
  /** The commit that it saw. */
  commit: v.optional(v.pipe(v.string(), v.hexadecimal())),
  status: v.picklist(STATUSES),
  reason: text,
  hint: text,
  scope: Scope,
  /** The runs that its SARIF report had. */
  analyses: v.optional(v.array(v.string())),
  counts: v.object(byBucket(() => amount)),
  /** The number of rows in its findings file, which shows a file that was cut short. */
  rows: amount,
});

/** A row has hashes of its line and never the text, which may be a secret. */
const Row = v.object({
  id: v.string(),
  state: v.picklist([...BUCKETS, "closed"]),
  message: v.string(),
  path: text,
  line: v.optional(v.number()),
  age: amount,
  since: text,
  base: text,
  tool: text,
  category: text,
  rule: text,
  key: text,
  fingerprints: v.optional(v.record(v.string(), v.string())),
  lineHash: text,
  contextHash: text,
  quoteHash: text,
  wordHashes: text,
  subject: text,
  analysis: text,
  waiver: text,
  flips: v.optional(v.array(amount)),
  flaky: v.optional(v.boolean()),
  note: text,
  isFormat1: v.optional(v.boolean()),
});

export type RunRecord = v.InferOutput<typeof RunRecord>;
const STORED = new StoredFormat(FORMAT, RunRecord);

export interface StoredRun extends RunRecord {
  folder: string;
}

/** A run that has just been kept, and what it changed. */
export interface RunOutcome {
  schedule: Schedule;
  run: StoredRun;
  delta: Delta;
}

/** A run that is not yet on disk. */
export interface DraftRun {
  record: RunRecord;
  findings: Tracked[];
  /** What the scanner printed, by file name. */
  logs: Record<string, string>;
}

/** The folders of a schedule's runs, oldest first. */
export function runFolders(folder: string): string[] {
  return listFolder(join(folder, "runs")).map(({ name }) => name).filter((name) => /^\d+-/.test(name))
    .sort((a, b) => parseInt(a) - parseInt(b)).map((name) => join(folder, "runs", name));
}

export function readRun(folder: string): StoredRun {
  return orHowToFix(folder, () => ({ ...STORED.open(join(folder, RUN_FILE)).stored, folder }));
}

export function readFindings({ folder, format = 1, rows: expected }: StoredRun): Tracked[] {
  return orHowToFix(folder, () => {
    const path = join(folder, FINDINGS_FILE);
    const { rows } = parseRecords(readText(path), displayPath(path));
    if (rows.length !== expected) {
      throw new InputError(`${displayPath(path)}: it has ${rows.length} rows, and the run wrote ${expected}`);
    }
    const findings = rows.map(({ value, location }) => validate(Row, value, location));
    return format === 1 ? findings.map((finding) => ({ ...finding, isFormat1: true })) : findings;
  });
}

function orHowToFix<T>(folder: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError) || error.hint) throw error;
    throw new InputError(error.message, `Restore that run, or delete ${displayPath(folder)}`);
  }
}

/** The newest run, and the newest that did not fail, which the next run is compared with. */
export function recentRuns(folder: string): { latest?: StoredRun; complete?: StoredRun } {
  let latest: StoredRun | undefined;
  for (const runFolder of runFolders(folder).reverse()) {
    const run = readRun(runFolder);
    latest ??= run;
    if (run.status !== "failed") return { latest, complete: run };
  }
  return { latest };
}

/**
 * Adds a run with one rename, so that a kill leaves all of it or none. Then removes the oldest runs, but never the last
 * complete one. The caller holds the schedule's lock.
 */
export function publishRun({ folder, keep }: Schedule, { record, findings, logs }: DraftRun): StoredRun {
  const name = `${record.run}-${record.time.replace(/[-:]|\.\d+/g, "")}`;
  const [draft, target] = [join(folder, "runs/.draft"), join(folder, "runs", name)];
  const rows = new TextEncoder().encode(toJsonl(findings));
  if (rows.length > LIMITS.recordFileBytes) {
    const limit = megabytes(LIMITS.recordFileBytes);
    throw new InputError(`Cannot keep ${findings.length} findings: they pass the limit of ${limit}`);
  }
  remove(draft);
  STORED.write(join(draft, RUN_FILE), record);
  writeAtomic(join(draft, FINDINGS_FILE), rows);
  for (const [file, log] of Object.entries(logs)) if (log) writeAtomic(join(draft, file), log);
  move(draft, target);
  writeAtomic(join(folder, "latest"), `${name}\n`);

  const baseline = recentRuns(folder).complete?.folder;
  for (const old of runFolders(folder).slice(0, -keep).filter((old) => old !== baseline)) {
    move(old, draft);
    remove(draft);
  }
  return { ...record, format: FORMAT, folder: target };
}

function move(from: string, to: string): void {
  attempt("write", to, () => Deno.renameSync(from, to));
}
