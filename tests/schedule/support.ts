import { sleep } from "../../lib/system/clock.ts";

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

/** Puts a shell script first on the project's PATH. */
export function stub(p, name, script) {
  p.write(`../bin/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

export async function until(condition, seconds = 30) {
  for (let waited = 0; !condition(); waited += 50) {
    if (waited > seconds * 1000) throw new Error(`Still not true after ${seconds} s: ${condition}`);
    await sleep(50);
  }
}
