// This folder is `lc doctor`, which checks the machine, the hooks and the jobs.
import { basename } from "node:path";
import { BROKEN_SEAL_HINT, listJobs } from "../../job/find.ts";
import { loadJob } from "../../job/load.ts";
import { currentReceipt } from "../../job/receipt.ts";
import { sessionsOf } from "../../job/session.ts";
import { statusOf } from "../../job/status.ts";
import { findRoot } from "../../system/places.ts";
import { findProgram } from "../../system/programs.ts";
import { count, shorten } from "../../words.ts";
import { hooksAreOff } from "../hook/answer.ts";
import { HOST_NAMES, HOSTS } from "../hosts.ts";
import type { Skill } from "../install/skill_folder.ts";
import { currentPause } from "../pause.ts";
import { type Diagnosis, examine, type Observation } from "./diagnosis.ts";
import { examineHost, type HookHealth } from "./host_health.ts";
import { observeSandbox, observeState } from "./sandbox.ts";

export interface Health {
  /** No check found a problem. */
  passed: boolean;
  checks: Diagnosis[];
  hooks: HookHealth[];
}

function examineProgram(subject: string, level: Diagnosis["level"], hint: string): Diagnosis {
  const path = findProgram(subject);
  return path ? { subject, level: "ok", message: path } : { subject, level, message: "it is not on PATH", hint };
}

function observeJob(folder: string): Observation {
  const job = loadJob(folder);
  if (job.sealProblem) {
    return { level: "problem", message: `the seal is broken: ${job.sealProblem}`, hint: BROKEN_SEAL_HINT };
  }
  if (currentReceipt(folder)) return { level: "ok", message: "the gate has passed since its last step" };
  const { remaining, total } = statusOf(job);
  const left = `unfinished, with ${remaining.length} of ${count(total, "item")} left`;
  const pause = currentPause(folder);
  if (pause) return { level: "note", message: `${left}; paused: ${shorten(pause.reason, 200)}` };
  const owners = sessionsOf(folder);
  if (owners.length > 0) return { level: "ok", message: `${left}; owned by session ${owners.join(" or ")}` };
  return {
    level: "note",
    message: `${left}; no session owns it, so the stop hook sends no agent back to it`,
    hint: "An agent's next step makes it the owner. On Gemini CLI it has to set LOOP_SESSION",
  };
}

/** Looks at the machine, the hosts and the jobs. It runs nothing. */
export function diagnose({ skill, cwd }: { skill: Skill; cwd?: string }): Health {
  const root = findRoot(cwd);
  const hosts = HOST_NAMES.map((name) => examineHost(HOSTS[name], root, skill));
  const ofHosts = hosts.flatMap(({ checks }) => checks);
  const note = (message: string, hint: string): Diagnosis => ({
    subject: "hooks",
    level: "note",
    message,
    hint,
  });
  const checks = [
    examineProgram("lc", "note", "Put it on PATH, since hosts and agents call it by name"),
    examineProgram("git", "problem", "Install git"),
    ...examine("state", () => [observeState()]),
    ...examine("sandbox", () => observeSandbox(root)),
    ...ofHosts.length > 0 ? ofHosts : [note("none is installed", `lc install <${HOST_NAMES.join("|")}>`)],
    ...hooksAreOff() ? [note("LOOP_HOOK turns them off in this shell", "Unset LOOP_HOOK")] : [],
    ...listJobs(root).flatMap((folder) => examine(`job ${basename(folder)}`, () => [observeJob(folder)])),
  ];
  return {
    passed: checks.every(({ level }) => level !== "problem"),
    checks,
    hooks: hosts.flatMap(({ hooks }) => hooks),
  };
}
