import { join } from "node:path";
import { listJobs } from "../job/find.ts";
import type { Job } from "../job/job.ts";
import { describeOpen } from "../job/review.ts";
import type { Remaining, Status } from "../job/status.ts";
import { shellQuote } from "../shell.ts";
import { findRoot, LOOPS } from "../system/places.ts";
import { count, printable, shorten } from "../words.ts";

/** The words that the hooks and the loop put before an agent. */

const MOST_FAILURE_LINES = 6;

/** Writes a command so that, typed in `cwd`, it reaches this job. */
export function commandsFor({ name, folder }: Job, cwd: string): (command: string) => string {
  const root = findRoot(cwd);
  const jobs = listJobs(root);
  if (jobs.length === 1 && jobs[0] === folder) return (command) => command;
  const job = shellQuote(join(root, LOOPS, name) === folder ? name : folder);
  return (command) => command.replace(/^lc \w+/, (start) => `${start} --job ${job}`);
}

export function statusLine({ job, remaining, total }: Status): string {
  return remaining.length > 0
    ? `The job "${job}" is not finished: ${remaining.length} of ${count(total, "item")} left.`
    : `Every item of the job "${job}" has a verdict, but the gate has not passed on the work as it is now.`;
}

/** A line for each open item, as many as fit in `room` characters. Those under way come first. */
export function itemLines(remaining: readonly Remaining[], room: number, widest: number): string[] {
  const underWay = ({ state }: Remaining): number => Number(state === "red" || state === "challenged");
  const lines: string[] = [];
  for (
    const { id, state, claim, holder, manual, waitsFor, challenges = [] } of remaining.toSorted((a, b) =>
      underWay(b) - underWay(a)
    )
  ) {
    const fitted = (text: string): string => shorten(printable(text), widest);
    const failure = challenges.slice(0, 1).flatMap(describeOpen).slice(0, MOST_FAILURE_LINES);
    const about = [state, manual && "manual", waitsFor && `waits for ${waitsFor[0]}`, holder && `held by ${holder}`];
    const line = [`- ${id} (${about.filter(Boolean).join(", ")}): ${claim}`, ...failure].map(fitted)
      .join("\n    ");
    room -= line.length + 1;
    if (room < 0) return [...lines, `… and ${remaining.length - lines.length} more, which lc status lists`];
    lines.push(line);
  }
  return lines;
}

/** The honest ways to stop short, so that an agent is never pushed to invent a pass. */
export function waysToStop(spell: (command: string) => string): string[] {
  return [
    `For an item that cannot be done: ${spell('lc block <id> --reason "<why>"')}`,
    `To ask the person something, or if they asked you to stop: ${spell('lc pause --reason "<question>"')}`,
  ];
}
