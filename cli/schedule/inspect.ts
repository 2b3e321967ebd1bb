import { extname } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { judge } from "../../lib/rule.ts";
import type { ReportFormat, SchedulerName } from "../../lib/schedule/choices.ts";
import { loadSchedule } from "../../lib/schedule/definition.ts";
import { listSchedules, type ScheduleStatus } from "../../lib/schedule/audit/list.ts";
import { findRegistration } from "../../lib/schedule/registry.ts";
import { loadHistory } from "../../lib/schedule/report/history.ts";
import { renderHistory } from "../../lib/schedule/report/render.ts";
import { TRIGGER_RULES } from "../../lib/schedule/rules.ts";
import { localTime } from "../../lib/schedule/timing.ts";
import { loadScheduler } from "../../lib/schedule/triggers/load.ts";
import { triggerOf } from "../../lib/schedule/triggers/trigger.ts";
import { writeAtomic } from "../../lib/system/files.ts";
import { findRoot } from "../../lib/system/places.ts";
import { count } from "../../lib/words.ts";
import type { Io } from "../io.ts";
import { showWarnings } from "./show.ts";

const BY_EXTENSION: Record<string, ReportFormat> = {
  ".txt": "text",
  ".md": "markdown",
  ".html": "html",
  ".json": "json",
};

export async function list(io: Io, { json }: { json?: boolean }): Promise<void> {
  const { schedules, damaged } = await listSchedules(findRoot());
  if (json) return io.json({ schedules, damaged });
  for (const status of schedules) showStatus(io, status);
  for (const problem of damaged) io.err(`lc: ${problem}`, "red");
  if (schedules.length === 0) io.err("No schedules. Start with the examples of: lc schedule --help");
}

function showStatus(io: Io, status: ScheduleStatus): void {
  const { name, root, cron, zone = "UTC", via, owner, last, lastComplete, open, next, overdue, problem } = status;
  const at = (time: string): string => localTime(new Date(time), zone);
  const facts = {
    "project": root,
    "schedule": cron &&
      `${cron}, ${via === undefined ? "not registered here" : via === "none" ? "no trigger" : `by ${via}`}`,
    "owner": owner,
    "last run": last &&
      `${at(last.time)}, ${last.status === "failed" ? `FAILED: ${last.reason}` : last.status}`,
    "last good": last?.status === "failed" && lastComplete && at(lastComplete),
    "open": open !== undefined && count(open, "finding"),
    "next run": next && at(next),
    "problem": problem,
  };
  io.out(overdue ? `${name}  OVERDUE` : name, overdue ? "red" : undefined);
  for (const [label, fact] of Object.entries(facts)) if (fact) io.out(`  ${label.padEnd(9)}  ${fact}`);
  showWarnings(io, status.warnings);
}

export async function report(
  io: Io,
  name: string,
  flags: { format?: ReportFormat; out?: string; json?: boolean },
): Promise<void> {
  const { out, json } = flags;
  const format = json ? "json" : flags.format ?? (out ? BY_EXTENSION[extname(out).toLowerCase()] : "text");
  if (!format) {
    throw new InputError(
      `Cannot tell the format of "${out}"`,
      "End it in .txt, .md, .html or .json, or add --format",
    );
  }
  const content = await renderHistory(loadHistory(loadSchedule(findRoot(), name)), format);
  if (!out) return io.raw(content);
  writeAtomic(out, content);
  io.err(`Wrote ${out}`);
}

export async function print(
  io: Io,
  name: string,
  flags: { for: SchedulerName | "github" | "kubernetes"; install?: string; image?: string },
): Promise<void> {
  const schedule = loadSchedule(findRoot(), name);
  if (flags.for === "github") {
    const { githubWorkflow } = await import("../../lib/schedule/triggers/github.ts");
    return io.raw(githubWorkflow(schedule, flags.install));
  }
  if (flags.for === "kubernetes") {
    const { kubernetesManifest } = await import("../../lib/schedule/triggers/kubernetes.ts");
    return io.raw(kubernetesManifest(schedule, flags.image));
  }
  io.raw((await loadScheduler(flags.for)).render(triggerOf(schedule)));
  showWarnings(io, judge(TRIGGER_RULES, { name, isInPlace: findRegistration(schedule) !== undefined }));
}
