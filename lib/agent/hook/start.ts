import { basename } from "node:path";
import { messageOf } from "../../errors.ts";
import { openJob } from "../../job/find.ts";
import { currentReceipt } from "../../job/receipt.ts";
import { statusOf } from "../../job/status.ts";
import { hintForJob } from "../../job_hint.ts";
import { shellQuote } from "../../shell.ts";
import { listSome, shorten } from "../../words.ts";
import { itemLines, jobAsSeenFrom, statusLine } from "../briefing.ts";
import { currentPause } from "../pause.ts";
import { jobsAbove, jobsOwnedBy } from "./nearby.ts";
import type { HookCall } from "./payload.ts";

const MOST_JOBS = 3;
const ROOM_FOR_ITEMS = 2000;
const WIDEST_ITEM = 240;

/** This is worded as facts, since a host may mistake context that gives orders for a prompt injection. */
function describeJob(folder: string, cwd: string): string {
  try {
    const job = openJob({ cwd }, folder);
    const status = statusOf(job);
    const pause = currentPause(folder);
    return [
      statusLine(status),
      ...itemLines(status.remaining, ROOM_FOR_ITEMS, WIDEST_ITEM),
      ...pause ? [`It waits for the person's answer to: ${shorten(pause.reason, WIDEST_ITEM)}`] : [],
      ...status.notes.length > 0 ? [`Its notes are in ${listSome(status.notes)}.`] : [],
      `Its next step is: ${hintForJob(status.next, jobAsSeenFrom(cwd, job))}`,
    ].join("\n");
  } catch (error) {
    return `The job "${basename(folder)}" cannot be read: ${shorten(messageOf(error), WIDEST_ITEM)}`;
  }
}

function sessionNote(session: string): string {
  const setting = `LOOP_SESSION=${shellQuote(session)}`;
  return `This session is known to lc as ${setting}. The commands lc init, red, green and verdict need that ` +
    `variable, as in: ${setting} lc init …`;
}

/** What a new or compacted session has to know. Reading it does not make the session a job's owner. */
export async function contextAtStart(call: HookCall, places: [string, ...string[]]): Promise<string> {
  const { session, host } = call;
  const open = [...new Set([...await jobsOwnedBy(session, places), ...jobsAbove(places)])]
    .filter((folder) => !currentReceipt(folder));
  const others = open.slice(MOST_JOBS).map((folder) => basename(folder));
  // With work at stake, the variable has to be seen: older versions of a host do not set it.
  const knowsOwnId = open.length > 0 ? Deno.env.get("CLAUDE_CODE_SESSION_ID") === session : host.namesSession;
  return [
    ...open.slice(0, MOST_JOBS).map((folder) => describeJob(folder, places[0])),
    ...others.length > 0 ? [`Also unfinished: ${listSome(others, 10)}.`] : [],
    ...session && !knowsOwnId ? [sessionNote(session)] : [],
  ].join("\n\n");
}
