// This folder holds the actions of `lc schedule`, which are loaded only when they are called.
import { join } from "node:path";
import { InputError } from "../../lib/errors.ts";
import type { ScannerFormat, Via } from "../../lib/schedule/choices.ts";
import { definitionFile, loadSchedule, type Schedule, toSchedule } from "../../lib/schedule/definition.ts";
import { toBuckets } from "../../lib/schedule/delta.ts";
import { createSchedule, type Enrolment, registerSchedule, removeSchedule } from "../../lib/schedule/audit/register.ts";
import { summarize } from "../../lib/schedule/report/text.ts";
import { runSchedule } from "../../lib/schedule/audit/run.ts";
import type { RunOutcome } from "../../lib/schedule/runs.ts";
import { describeScope, type Scope } from "../../lib/schedule/scope.ts";
import * as suppressions from "../../lib/schedule/suppressions.ts";
import { intervalOf, localTime, parseTiming } from "../../lib/schedule/timing.ts";
import { shellQuote } from "../../lib/shell.ts";
import { now } from "../../lib/system/clock.ts";
import { exists } from "../../lib/system/files.ts";
import { displayPath } from "../../lib/system/paths.ts";
import { findRoot, LOOPS } from "../../lib/system/places.ts";
import type { Io } from "../io.ts";
import { showDelta, showWarnings } from "./show.ts";

interface CreateFlags {
  name?: string;
  at?: string;
  on?: string;
  tz?: string;
  job?: string[];
  capsules?: boolean;
  run?: string;
  format?: ScannerFormat;
  via?: Via;
  notify?: string;
  owner?: string;
  timeout?: number;
  keep?: number;
  json?: boolean;
}

function scopeOf({ job, capsules, run, format }: CreateFlags): Scope {
  if (run !== undefined) return { kind: "command", run, reads: format ?? "lines" };
  if (format) throw new InputError("Cannot use --format without --run");
  return job ? { kind: "jobs", jobs: [...new Set(job)].sort() } : { kind: capsules ? "capsules" : "project" };
}

export async function create(io: Io, when: string, flags: CreateFlags): Promise<void> {
  if (io.trailing.length > 0) {
    throw new InputError("Cannot use a command after --", 'Give it as --run "COMMAND"');
  }
  const { name = intervalOf(when) ?? "custom", at, on, tz, via, notify, owner, timeout, keep } = flags;
  const timing = parseTiming({ when, at, on, zone: tz }, now());
  const settings = { ...timing, scope: scopeOf(flags), notify, owner, timeout, keep };
  const schedule = toSchedule(findRoot(), name, settings, "lc schedule");
  const replaces = exists(definitionFile(schedule.root, name));
  const created = await createSchedule(schedule, { via, progress: io.progress });
  const { registration, trigger, delta } = created;
  const warnings = [...delta.warnings, ...created.warnings];
  if (flags.json) {
    return io.json({
      ...asJson(created),
      ...timing,
      via: registration.via,
      trigger,
      next: registration.due,
      warnings,
    });
  }
  io.out(`${summarize(created)}\n`);
  showEnrolment(io, replaces ? "Replaced" : "Scheduled", schedule, { ...created, warnings });
}

export async function register(io: Io, name: string, { via }: { via?: Via }): Promise<void> {
  const schedule = loadSchedule(findRoot(), name);
  const enrolment = await registerSchedule(schedule, via);
  const { pinned, notify } = enrolment.registration;
  for (const command of notify ? [...pinned, notify] : pinned) io.out(`Pinned: ${command}`);
  showEnrolment(io, "Registered", schedule, enrolment);
}

function showEnrolment(
  io: Io,
  verb: string,
  schedule: Schedule,
  { registration, trigger, warnings }: Enrolment,
): void {
  const { name, root, cron, zone, scope } = schedule;
  io.out(`${verb} ${name} (${cron}, ${zone}) in ${displayPath(definitionFile(root, name))}`);
  io.out(`  audits     ${describeScope(scope)}`);
  io.out(
    `  installed  ${trigger ?? 'no trigger: "lc schedule tick" or "lc schedule daemon" runs it when it is due'}`,
  );
  if (registration.notify) io.out(`  notifies   ${registration.notify}`);
  io.out(`  next run   ${localTime(new Date(registration.due), zone)}`);
  io.out(`  to undo    lc schedule remove ${shellQuote(name)}`);
  showWarnings(io, warnings);
}

export async function run(io: Io, name: string, { json }: { json?: boolean }): Promise<void> {
  try {
    showRun(io, await runSchedule(findRoot(), name, io.progress), json);
  } catch (error) {
    // A caller reads the same fields when the run could not even start.
    if (json && error instanceof InputError) {
      io.json({ status: "failed", reason: error.message, hint: error.hint, ...toBuckets([]), warnings: [] });
    }
    throw error;
  }
}

export function showRun(io: Io, outcome: RunOutcome, json = false): void {
  showDelta(io, outcome.delta, json ? asJson(outcome) : summarize(outcome));
}

function asJson({ schedule: { name }, run: { run, time, commit, folder }, delta }: RunOutcome): object {
  return { ...delta, name, run, time, commit, folder };
}

export async function suppress(
  io: Io,
  name: string,
  id: string,
  flags: { reason: string; until?: string },
): Promise<void> {
  const { until } = await suppressions.suppress(
    loadSchedule(findRoot(), name),
    id,
    flags.reason,
    flags.until,
  );
  io.out(`Suppressed ${id} from the next run until the end of ${until}`);
}

export async function unsuppress(io: Io, name: string, id: string): Promise<void> {
  await suppressions.unsuppress(loadSchedule(findRoot(), name), id);
  io.out(`The next run reports ${id} again, if it finds it`);
}

export async function remove(io: Io, name: string): Promise<void> {
  for (const { root } of await removeSchedule(findRoot(), name)) {
    const folder = join(root, LOOPS, name);
    io.out(`Removed the schedule ${name} of ${root}`);
    if (exists(folder)) io.out(`Its runs and suppressions are still in ${displayPath(folder)}`);
  }
}
