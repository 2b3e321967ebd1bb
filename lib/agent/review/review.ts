// This folder is `lc review`, which starts a fresh agent for each item to write a second check.
// What a reviewer says is kept in a log, and only its challenge counts.
import { basename, join } from "node:path";
import { InputError, type Interrupted } from "../../errors.ts";
import { openForStep } from "../../job/find.ts";
import type { Job, JobOptions } from "../../job/job.ts";
import { loadJob } from "../../job/load.ts";
import { type OpenChallenge, openChallenges, reviewableItems, unreviewedItems } from "../../job/review.ts";
import { statusOf } from "../../job/status.ts";
import { jobOption } from "../../job_hint.ts";
import { DEFAULT_REVIEW_SECONDS } from "../../limits.ts";
import { simpleCommandsOf } from "../../proof/syntax.ts";
import { challenge, type ChallengeStep, requireReviewable, requireScratch } from "../../steps/challenge.ts";
import { now } from "../../system/clock.ts";
import { remove } from "../../system/files.ts";
import { withInterrupt } from "../../system/interrupt.ts";
import { withLock } from "../../system/lock.ts";
import { runCommand } from "../../system/run.ts";
import { requireStarted } from "../started.ts";
import { jobAsSeenFrom } from "../briefing.ts";
import { briefOf } from "./brief.ts";
import { makeCopy } from "./copy.ts";
import { factsFor, type Material, materialOf } from "./material.ts";
import { type Request, withRelay } from "./relay.ts";

export interface ReviewOptions extends JobOptions {
  /** The reviewer, as a shell line. It gets the brief on standard input. */
  command: string;
  /** By default, the finished items that no `lc review` has covered. */
  ids?: string[];
  /** How many reviewers work side by side. */
  jobs?: number;
  timeoutSeconds?: number;
  onReviewed?: (item: ReviewedItem, done: number, total: number) => void;
}

export interface ReviewedItem {
  id: string;
  /** `holds` is for an item with no red of its own. An item is `unconfirmed` where no challenge was recorded. */
  state: "confirmed" | "holds" | "challenged" | "unconfirmed";
  /** The ids of the challenges that the reviewer recorded. */
  challenges: string[];
  /** The reviewer's exit code, and the file with all of its output. */
  exit: number;
  timedOut: boolean;
  ms: number;
  log: string;
}

export interface ReviewResult {
  job: string;
  /** Each item that was asked for is confirmed, or holds. */
  passed: boolean;
  items: ReviewedItem[];
  /** The items that an earlier review covered, and that were left alone. */
  earlier: string[];
  open: (OpenChallenge & { item: string })[];
  next: string;
}

function stateAfter(outcomes: ChallengeStep["outcome"][], isOpen: boolean): ReviewedItem["state"] {
  if (isOpen || outcomes.includes("fails")) return "challenged";
  return outcomes.includes("confirms") ? "confirmed" : outcomes.includes("holds") ? "holds" : "unconfirmed";
}

async function reviewOne(
  job: Job,
  id: string,
  { folder, material, stop }: { folder: string; material: Material; stop: AbortSignal },
  { command, timeoutSeconds = DEFAULT_REVIEW_SECONDS, cwd, progress }: ReviewOptions,
): Promise<ReviewedItem> {
  const { root, env } = await makeCopy(folder, job, material);
  const name = `${encodeURIComponent(id).slice(0, 80)}-${now().toISOString().replace(/\D/g, "")}.log`;
  const log = join(job.state, "logs", "review", name);
  // Only the program goes on the record, since its arguments may hold a key.
  const program = basename(simpleCommandsOf(command).at(-1)?.words[0] ?? "sh");
  const steps: ChallengeStep[] = [];
  async function record(request: Request): Promise<ChallengeStep> {
    if (request.id !== id) throw new InputError(`This copy is for the review of ${id}`, `Run lc challenge ${id} …`);
    const reviewer = { program, root, cwd: request.cwd };
    steps.push(await challenge({ ...request, job: job.folder, cwd, progress }, reviewer));
    return { ...steps.at(-1)!, next: "Nothing more is needed: end your turn" };
  }
  stop.throwIfAborted();
  progress?.(`${id}: the reviewer is at work; its output is in ${log}`);
  const stdin = briefOf(factsFor(job, id, material));
  const run = await withRelay(root, record, () => runCommand(command, { cwd: root, env, stdin, timeoutSeconds, log }));
  if (steps.length === 0) {
    requireStarted(
      run,
      "Fix the agent's command. It starts in a copy of the project, so give a script's absolute path",
    );
  }
  const isOpen = openChallenges(loadJob(job.folder, job.root)).has(id);
  const { exit, timedOut, ms } = run;
  const state = stateAfter(steps.map(({ outcome }) => outcome), isOpen);
  return { id, state, challenges: steps.map((step) => step.challenge), exit, timedOut, ms, log };
}

/** Reviews `ids`, each in a copy of its own, and leaves no copy behind. */
async function reviewAll(
  job: Job,
  ids: string[],
  options: ReviewOptions,
  interrupted: Promise<Interrupted>,
): Promise<ReviewedItem[]> {
  const copies = join(job.state, "review");
  const stopper = new AbortController();
  interrupted.then((signal) => stopper.abort(signal));
  const material = await materialOf(job);
  const items: ReviewedItem[] = [];
  const queue = ids.entries();
  async function work(): Promise<void> {
    for (const [at, id] of queue) {
      const folder = join(copies, String(at + 1));
      try {
        stopper.signal.throwIfAborted();
        items.push(await reviewOne(job, id, { folder, material, stop: stopper.signal }, options));
        options.onReviewed?.(items.at(-1)!, items.length, ids.length);
      } catch (error) {
        stopper.abort(error);
      } finally {
        remove(folder);
      }
    }
  }
  // A review that was killed outright has left its copies.
  remove(copies);
  await Promise.all(Array.from({ length: Math.min(options.jobs ?? 1, ids.length) }, work));
  remove(copies);
  stopper.signal.throwIfAborted();
  return items.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** The finished items that no reviewer of `lc review` has challenged. A worker's own challenge does not spare it one. */
export function dueForReview(job: Job): string[] {
  return unreviewedItems(job, ({ reviewer }) => reviewer !== undefined).map(({ id }) => id);
}

export async function review(options: ReviewOptions): Promise<ReviewResult> {
  const job = openForStep(options);
  requireScratch(job);
  for (const id of options.ids ?? []) requireReviewable(job, id);
  const asked = options.ids?.length ? [...new Set(options.ids)] : reviewableItems(job).map(({ id }) => id);
  if (asked.length === 0) throw new InputError(`"${job.name}" has no finished item to review`, statusOf(job).next);
  const ids = options.ids?.length ? asked : dueForReview(job);
  const items = await withLock(
    join(job.state, "review.lock"),
    () => withInterrupt((interrupted) => reviewAll(job, ids, options, interrupted)),
    () => options.progress?.("Waiting for another review of this job"),
  );
  const after = loadJob(job.folder, job.root);
  const open = [...openChallenges(after)].filter(([item]) => asked.includes(item))
    .flatMap(([item, challenges]) => challenges.map((each) => ({ item, ...each })));
  const unconfirmed = items.some(({ state }) => state === "unconfirmed");
  return {
    job: job.name,
    passed: open.length === 0 && !unconfirmed,
    items,
    earlier: asked.filter((id) => !ids.includes(id)),
    open,
    next: open.length === 0 && unconfirmed ? "Read the reviewer's log, then run lc review again" : statusOf(after).next,
  };
}

/** What to tell a reviewer that the agent's own host starts, and that works in the project's own folder. */
export async function reviewBrief(id: string, options: JobOptions): Promise<string> {
  const job = openForStep(options);
  requireScratch(job);
  requireReviewable(job, id);
  const material = await materialOf(job);
  const jobFlag = jobOption(jobAsSeenFrom(options.cwd ?? Deno.cwd(), job));
  return briefOf({ ...factsFor(job, id, material), inPlace: { tests: material.tests, jobFlag } });
}
