import { join } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import { claimRow, holdingsOf, liveBulletins } from "../ledger/board.ts";
import { shellQuote } from "../shell.ts";
import { now } from "../system/clock.ts";
import { exists } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { appendRecords } from "../system/records.ts";
import { itemOf, type Job } from "./job.ts";
import { loadJob } from "./load.ts";
import { remainingIn } from "./status.ts";

interface Event {
  item: string;
  role: string;
  event: "claim" | "release";
  forced?: true;
  forced_by?: string;
  reason?: string;
}

/** Appends what `decide` makes of who holds what, with no other worker in between. */
async function record(
  job: Job,
  decide: (holders: Map<string, string>) => Event | undefined,
): Promise<Event | undefined> {
  const [event] = await appendRecords(join(job.folder, "claims.jsonl"), (rows) => {
    const event = decide(holdingsOf(rows.map(claimRow)).holders);
    return event ? [{ ...event, time: now().toISOString() }] : [];
  });
  return event;
}

/** An item as a worker gets it. */
export interface Assignment {
  id: string;
  claim: string;
  src?: string;
  bulletins: { id: string; fact: string }[];
  /** The path of the team's shared conventions. */
  brief?: string;
}

function assignment(job: Job, id: string): Assignment {
  const { claim = "", src } = itemOf(job, id);
  // A bulletin with no scope is for everyone.
  const bulletins = liveBulletins(job.ledger.board?.bulletins ?? []).filter(({ scope }) =>
    scope.length === 0 || scope.includes(id)
  );
  const brief = join(job.folder, "brief.md");
  return {
    id,
    claim,
    src,
    bulletins: bulletins.map(({ id, fact }) => ({ id, fact })),
    brief: exists(brief) ? displayPath(brief) : undefined,
  };
}

/** Claims the first item that is neither finished nor held. */
export async function claimNext(job: Job, role: string): Promise<Assignment> {
  const path = join(job.folder, "claims.jsonl");
  const noneFree = (open: number): Refusal =>
    open === 0
      ? new Refusal("No item is left", "lc gate")
      : new Refusal("Every open item is held", "`lc status` shows by whom");
  const open = remainingIn(job.ledger, job.contract.mode);
  // An empty claims file would tell the gate that there is a board.
  if (open.length === 0 && !exists(path)) throw noneFree(0);
  const event = await record(job, (holders) => {
    const free = open.find(({ id }) => !holders.has(id));
    return free && { item: free.id, role, event: "claim" };
  });
  if (!event) throw noneFree(open.length);
  // Another worker may have finished and released this item since the job was read.
  const fresh = loadJob(job.folder, job.root);
  if (remainingIn(fresh.ledger, job.contract.mode).some(({ id }) => id === event.item)) {
    return assignment(fresh, event.item);
  }
  await release(fresh, event.item, { role });
  return claimNext(fresh, role);
}

export async function claim(job: Job, id: string, role: string): Promise<Assignment> {
  const given = assignment(job, id);
  await record(job, (holders) => {
    if (!holders.has(id)) return { item: id, role, event: "claim" };
    if (holders.get(id) === role) throw new Refusal(`You hold ${id} already`, "Go on with it");
    throw new Refusal(
      `${holders.get(id)} holds ${id}`,
      `Take a free item with \`lc next --as ${shellQuote(role)}\``,
    );
  });
  return given;
}

export async function claimIfFree(job: Job, id: string, role: string): Promise<void> {
  await record(job, (holders) => holders.has(id) ? undefined : { item: id, role, event: "claim" });
}

/** Gives an item back. With `forcedReason` it is taken from whoever holds it, on the record. */
export async function release(
  job: Job,
  id: string,
  { role, forcedReason }: { role?: string; forcedReason?: string },
): Promise<void> {
  itemOf(job, id);
  if (role === undefined && forcedReason === undefined) {
    throw new InputError("Say who releases it", "Add --as <role>");
  }
  const unheld = new Refusal(`Nobody holds ${id}`);
  if (!job.ledger.board?.claims) throw unheld;
  await record(job, (holders) => {
    const holder = holders.get(id);
    if (holder === undefined) throw unheld;
    const event = { item: id, role: holder, event: "release" } as const;
    if (holder === role) return event;
    if (forcedReason !== undefined) return { ...event, forced: true, forced_by: role, reason: forcedReason };
    throw new Refusal(`${holder} holds ${id}`, "If that worker is gone, add --force --reason <why>");
  });
}
