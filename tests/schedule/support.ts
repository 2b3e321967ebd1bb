import { audit } from "../../lib/schedule/audit/audit.ts";
import { loadSchedule, saveSchedule, toSchedule } from "../../lib/schedule/definition.ts";
import { diffReports } from "../../lib/schedule/diff/diff.ts";
import { exclusively } from "../../lib/schedule/exclusive.ts";
import { publishRun } from "../../lib/schedule/runs.ts";

/** Prints `findings.txt` as a linter would, and counts its own runs. */
export const SCANNER = "echo >> ../scans; cat findings.txt; test ! -s findings.txt";
export const MONDAY = "2027-01-04T12:00:00Z";

/** Schedules `weekly` with no trigger. Later flags win over these. */
export async function weekly(p, findings, ...flags) {
  p.env.LOOP_NOW ??= MONDAY;
  p.write("findings.txt", findings);
  return await p.lc("schedule", "weekly", "--run", SCANNER, "--tz", "UTC", "--via", "none", ...flags);
}

export function rerun(p, findings, exits = 0) {
  p.write("findings.txt", findings);
  return p.json("schedule", "run", "weekly", { exits });
}

/** Defines `weekly` without starting `lc`. */
export function define(p, { run = "cat findings.txt", reads, name = "weekly", ...settings } = {}) {
  const all = { cron: "17 9 * * 1", zone: "UTC", scope: { kind: "command", run, reads }, ...settings };
  const schedule = toSchedule(p.root, name, all, "test");
  saveSchedule(schedule);
  return schedule;
}

/** Takes a run in this process, whose folder and environment all tests share: so with no `LOOP_NOW` or `--notify`. */
export function runHere(p, findings, name = "weekly") {
  if (findings !== undefined) p.write("findings.txt", findings);
  const schedule = loadSchedule(p.root, name);
  return exclusively(schedule, async () => {
    const draft = await audit(schedule, {});
    return { ...draft.delta, ...publishRun(schedule, draft) };
  });
}

/** `lc diff` on two paths of the project, in this process. */
export const diffPaths = (p, old, current) => diffReports(p.path(old), p.path(current), { root: p.root });

export function diffTexts(p, old, current) {
  p.write("../old", old);
  p.write("../new", current);
  return diffPaths(p, "../old", "../new");
}

export function tickAt(p, time) {
  return p.lc("schedule", "tick", { cwd: "../home", env: { LOOP_NOW: time } });
}

export const scans = (p) => p.read("../scans").length;
export const messages = (entries) => entries.map(({ message }) => message);

/** The lists of a difference that are not empty, as messages. */
export function changes(delta) {
  const buckets = ["new", "regressed", "fixed", "persisting", "suppressed"].filter((name) => delta[name].length);
  return Object.fromEntries(buckets.map((name) => [name, messages(delta[name])]));
}

export function runNames(p) {
  return [...Deno.readDirSync(p.path(".claude/loops/weekly/runs"))].map(({ name }) => name)
    .filter((name) => !name.startsWith(".")).sort((a, b) => parseInt(a) - parseInt(b));
}
