import { basename, join } from "node:path";
import { messageOf } from "../../errors.ts";
import { openJob } from "../../job/find.ts";
import type { Job } from "../../job/job.ts";
import { rootOf } from "../../job/load.ts";
import { currentReceipt } from "../../job/receipt.ts";
import { statusOf } from "../../job/status.ts";
import { hintForJob, jobOption } from "../../job_hint.ts";
import { stat } from "../../system/files.ts";
import { stateFolderOf } from "../../system/places.ts";
import { sameFolderFrom } from "../../tree/work_trees.ts";
import { shorten } from "../../words.ts";
import { itemLines, jobAsSeenFrom, statusLine, waysToStop } from "../briefing.ts";
import { currentPause } from "../pause.ts";
import { jobsOwnedBy } from "./nearby.ts";
import { countStop, forgetStops } from "./block_limit.ts";
import type { HookCall } from "./payload.ts";

/** A `reason` sends the agent back to work. A `notice` lets the turn end, and tells the person why. */
export interface StopDecision {
  reason?: string;
  notice?: string;
}

/** Keeps the whole reason near 2,000 characters, which every host passes on uncut. */
const ROOM_FOR_ITEMS = 1300;
const WIDEST_ITEM = 160;

/**
 * Of the jobs in one root, those on which the gate has not passed. A later job changes the code that an earlier one
 * passed on, as a fix does after its audit. So after an edit, only the job that passed last needs a new gate.
 */
async function unfinishedAmong(folders: string[], cwd: string): Promise<string[]> {
  const receipts = folders.map(currentReceipt);
  if (receipts.includes(undefined)) return folders.filter((_, at) => !receipts[at]);
  const gatedAt = (folder: string): number => stat(join(folder, "REPORT.md"))?.mtime?.getTime() ?? 0;
  const last = folders.reduce((a, b) => gatedAt(b) > gatedAt(a) ? b : a);
  // Most stops come before the gate has passed, and need no tree.
  const [{ Trees }, { onlyTicked }] = await Promise.all([
    import("../../tree/trees.ts"),
    import("../../tasks/only_ticks.ts"),
  ]);
  const trees = await Trees.open(sameFolderFrom(cwd, rootOf(last)), stateFolderOf(last));
  const { tree } = await trees.snapshot();
  if (receipts.some((receipt) => receipt?.tree === tree)) return [];
  return await onlyTicked(openJob({ cwd }, last), trees, receipts[folders.indexOf(last)]!.tree, tree) ? [] : [last];
}

function reasonFor(job: Job, cwd: string): string {
  const status = statusOf(job);
  const name = jobAsSeenFrom(cwd, job);
  return [
    statusLine(status),
    ...itemLines(status.remaining, ROOM_FOR_ITEMS, WIDEST_ITEM),
    ...status.warnings.slice(0, 1).map((warning) => shorten(warning, WIDEST_ITEM)),
    `Next: ${hintForJob(status.next, name)}`,
    `The turn can end once lc gate${jobOption(name)} has passed.`,
    ...waysToStop(name),
  ].join("\n");
}

async function decideOnUnfinished(folder: string, call: HookCall, cwd: string): Promise<StopDecision> {
  const unfinished = (why: string): StopDecision => ({
    notice: `lc: the job "${basename(folder)}" is NOT finished; ${shorten(why, 500)}`,
  });
  try {
    const pause = currentPause(folder);
    if (pause) {
      forgetStops(stateFolderOf(folder));
      return unfinished(`it waits for you: ${pause.reason}`);
    }
    if (call.waiting) return unfinished("work is still running in the background");
    const job = openJob({ cwd }, folder);
    const release = await countStop(job, call);
    return release ? unfinished(`${release}. See lc status`) : { reason: reasonFor(job, cwd) };
  } catch (error) {
    return unfinished(`it could not be checked: ${messageOf(error)}`);
  }
}

/** Decides whether a turn may end. It reads records and the tree, and runs no command of the job. */
export async function decideOnStop(call: HookCall, places: [string, ...string[]]): Promise<StopDecision> {
  if (call.standAside) return {};
  const [cwd] = places;
  const decisions: StopDecision[] = [];
  for (const folders of Map.groupBy(await jobsOwnedBy(call.session, places), rootOf).values()) {
    const unfinished = await unfinishedAmong(folders, cwd);
    for (const folder of folders) {
      if (unfinished.includes(folder)) decisions.push(await decideOnUnfinished(folder, call, cwd));
      else forgetStops(stateFolderOf(folder));
    }
  }
  return decisions.find(({ reason }) => reason) ?? { notice: decisions.map(({ notice }) => notice).join("\n") };
}
