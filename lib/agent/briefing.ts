// What the hooks and the loop tell an agent about its job.
import { join } from "node:path";
import { listJobs } from "../job/find.ts";
import type { Job } from "../job/job.ts";
import { describeOpen } from "../job/review.ts";
import type { Remaining, Status } from "../job/status.ts";
import { jobOption } from "../job_hint.ts";
import { findRoot, LOOPS } from "../system/places.ts";
import { count, printable, shorten } from "../words.ts";

const MOST_FAILURE_LINES = 6;

/** What `--job` has to be for a command in `cwd` to reach this job. Undefined where it is the only job there. */
export function jobAsSeenFrom(cwd: string, { name, folder }: Job): string | undefined {
  const root = findRoot(cwd);
  const jobs = listJobs(root);
  if (jobs.length === 1 && jobs[0] === folder) return undefined;
  return join(root, LOOPS, name) === folder ? name : folder;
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
  const ordered = remaining.toSorted((a, b) => underWay(b) - underWay(a));
  for (const { id, state, claim, holder, manual, waitsFor, challenges = [] } of ordered) {
    const shortened = (text: string): string => shorten(printable(text), widest);
    const failure = challenges.slice(0, 1).flatMap(describeOpen).slice(0, MOST_FAILURE_LINES);
    const about = [state, manual && "manual", waitsFor && `waits for ${waitsFor[0]}`, holder && `held by ${holder}`];
    const line = [`- ${id} (${about.filter(Boolean).join(", ")}): ${claim}`, ...failure].map(shortened)
      .join("\n    ");
    room -= line.length + 1;
    if (room < 0) return [...lines, `… and ${remaining.length - lines.length} more, which lc status lists`];
    lines.push(line);
  }
  return lines;
}

/** The honest ways to stop short, so that an agent is never pushed to invent a pass. */
export function waysToStop(job?: string): string[] {
  return [
    `For an item that cannot be done: lc block${jobOption(job)} <id> --reason "<why>"`,
    `To ask the person something, or if they asked you to stop: lc pause${jobOption(job)} --reason "<question>"`,
  ];
}
