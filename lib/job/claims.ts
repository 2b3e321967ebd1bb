import { join } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import { claimRow, liveBulletins } from "../ledger/board.ts";
import { shellQuote } from "../shell.ts";
import { now } from "../system/clock.ts";
import { exists } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { appendRecords } from "../system/records.ts";
import { withoutSecrets } from "../system/secrets.ts";
import { listSome } from "../words.ts";
import { itemOf, type Job } from "./job.ts";
import { type Hold, holderOf, holdsOf } from "./leases.ts";
import { loadJob } from "./load.ts";
import { type Details, detailsOf, type Status, statusOf } from "./status.ts";

interface Event {
  item: string;
  role: string;
  event: "claim" | "release";
  forced?: true;
  forced_by?: string;
  reason?: string;
  lease_seconds?: number;
}

/** Appends what `decide` makes of who holds what, with no other worker in between. It gives the last event. */
async function record(job: Job, decide: (holds: Map<string, Hold>) => Event[]): Promise<Event | undefined> {
  const events = await appendRecords(
    join(job.folder, "claims.jsonl"),
    (rows) => decide(holdsOf(job, rows.map(claimRow))).map((event) => ({ ...event, time: now().toISOString() })),
  );
  return events.at(-1);
}

/** The events by which a role takes a free item. Where a lease ran out, that goes on the record first. */
function taking(holds: ReadonlyMap<string, Hold>, item: string, role: string, leaseSeconds?: number): Event[] {
  const lapsed = holds.get(item);
  const claim = { item, role, event: "claim", lease_seconds: leaseSeconds } as const;
  if (!lapsed) return [claim];
  const reason = `the lease ran out at ${lapsed.until}`;
  return [{ item, role: lapsed.role, event: "release", forced: true, forced_by: role, reason }, claim];
}

/** An item as a worker gets it. */
export interface Assignment extends Details {
  id: string;
  claim: string;
  src?: string;
  bulletins: { id: string; fact: string }[];
  /** The path of the team's shared conventions. */
  brief?: string;
  /** When its lease ends unless a step renews it, in ISO 8601. */
  until?: string;
}

function assignment(job: Job, id: string): Assignment {
  const item = itemOf(job, id);
  // A bulletin with no scope is for everyone.
  const bulletins = liveBulletins(job.ledger.board?.bulletins ?? []).filter(({ scope }) =>
    scope.length === 0 || scope.includes(id)
  );
  const brief = join(job.folder, "brief.md");
  return {
    id,
    claim: item.claim ?? "",
    src: item.src,
    ...detailsOf(item),
    bulletins: bulletins.map(({ id, fact }) => ({ id, fact })),
    brief: exists(brief) ? displayPath(brief) : undefined,
  };
}

function noneFree({ remaining, next }: Status): Refusal {
  if (remaining.length === 0) return new Refusal("No item is left", "lc gate");
  const waiting = remaining.filter(({ waitsFor }) => waitsFor);
  if (waiting.length === 0) return new Refusal("Every open item is held", "`lc status` shows by whom");
  const waits = listSome(waiting.map(({ id, waitsFor = [] }) => `${id} waits for ${waitsFor[0]}`), 3);
  return new Refusal(
    `No free item is ready: ${waits}`,
    waiting.length === remaining.length ? next : "Ask again once a held item is finished; `lc status` shows them",
  );
}

/** Claims the first item that is ready, and neither finished nor held. */
export async function claimNext(job: Job, role: string, leaseSeconds?: number): Promise<Assignment> {
  const status = statusOf(job);
  const ready = status.remaining.filter(({ waitsFor }) => !waitsFor);
  // An empty claims file would tell the gate that there is a board.
  if (ready.length === 0) throw noneFree(status);
  const event = await record(job, (holds) => {
    const free = ready.find(({ id }) => holderOf(holds, id) === undefined);
    return free ? taking(holds, free.id, role, leaseSeconds) : [];
  });
  if (!event) throw noneFree(status);
  // Another worker may have finished and released this item since the job was read.
  const fresh = loadJob(job.folder, job.root);
  if (statusOf(fresh).remaining.some(({ id }) => id === event.item)) {
    return { ...assignment(fresh, event.item), until: holdsOf(fresh).get(event.item)?.until };
  }
  await release(fresh, event.item, { role });
  return claimNext(fresh, role, leaseSeconds);
}

export async function claim(job: Job, id: string, role: string): Promise<Assignment> {
  const given = assignment(job, id);
  await record(job, (holds) => {
    const holder = holderOf(holds, id);
    if (holder === undefined) return taking(holds, id, role);
    if (holder === role) throw new Refusal(`You hold ${id} already`, "Go on with it");
    throw new Refusal(`${holder} holds ${id}`, `Take a free item with \`lc next --as ${shellQuote(role)}\``);
  });
  return given;
}

export async function claimIfFree(job: Job, id: string, role: string): Promise<void> {
  await record(job, (holds) => holds.has(id) ? [] : taking(holds, id, role));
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
  await record(job, (holds) => {
    const holder = holds.get(id)?.role;
    if (holder === undefined) throw unheld;
    const event = { item: id, role: holder, event: "release" } as const;
    if (holder === role) return [event];
    const reason = withoutSecrets(job.root, forcedReason);
    if (reason !== undefined) return [{ ...event, forced: true, forced_by: role, reason }];
    throw new Refusal(`${holder} holds ${id}`, "If that worker is gone, add --force --reason <why>");
  });
}
