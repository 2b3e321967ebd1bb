import { join } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import { type Bulletin, MAX_MESSAGES, messageRow, readMessageType } from "../ledger/board.ts";
import { now } from "../system/clock.ts";
import { appendRecords } from "../system/records.ts";
import { withoutSecrets } from "../system/secrets.ts";
import { itemOf, type Job } from "./job.ts";
import { idMaker } from "./next_id.ts";

export interface Publication {
  id?: string;
  fact: string;
  evidence: string;
  /** The step or event that brought the fact to light. */
  causeBy: string;
  role: string;
  scope: string[];
  supersedes?: string;
}

function requireBulletin({ ledger }: Job, id: string): Bulletin {
  const bulletin = ledger.board?.bulletins.find((bulletin) => bulletin.id === id);
  if (bulletin) return bulletin;
  throw new Refusal(`There is no bulletin "${id}"`, "Check its id, or publish it with `lc board publish`");
}

/** Puts a fact on the board, and gives its id. */
export async function publish(
  job: Job,
  { id, fact, evidence, causeBy, role, scope, supersedes }: Publication,
): Promise<string> {
  for (const item of scope) itemOf(job, item);
  const replaced = supersedes === undefined ? undefined : requireBulletin(job, supersedes);
  const nextId = await idMaker(job.root);
  const [row] = await appendRecords(join(job.folder, "bulletin.jsonl"), (earlier) => {
    const taken = earlier.map(({ value }) => String(value.id));
    if (id !== undefined && taken.includes(id.trim())) {
      throw new Refusal(`There is a bulletin "${id}" already`, `To correct it, use --supersedes ${id}`);
    }
    const provenance = { evidence, cause_by: causeBy, published_by: role };
    return [{
      id: id?.trim() ?? nextId("B", taken),
      fact: withoutSecrets(job.root, fact),
      ...provenance,
      // A correction has to reach whoever the old fact reached.
      scope: scope.length === 0 && replaced ? replaced.scope : scope,
      supersedes,
      time: now().toISOString(),
    }];
  });
  return row!.id;
}

/** The items that a bulletin names and that had their verdict before it. The gate fails on each. */
export function overtakenBy({ ledger }: Job, id: string): string[] {
  const scope = ledger.board?.bulletins.find((bulletin) => bulletin.id === id)?.scope ?? [];
  return ledger.items.filter((item) => item.latest && scope.includes(item.id)).map((item) => item.id);
}

/** Sends a typed message from one role to another. */
export async function send(job: Job, from: string, to: string, type: string): Promise<void> {
  const message = readMessageType(type.trim());
  if (!message) {
    throw new InputError(
      `"${type}" is not a type of message`,
      "Use NEED:<role>, CONTRADICTS:<id> or PUBLISHED:<bulletin>; a fact goes to `lc board publish`",
    );
  }
  if (message.kind === "PUBLISHED") requireBulletin(job, message.subject);
  const isBulletin = job.ledger.board?.bulletins.some(({ id }) => id === message.subject);
  if (message.kind === "CONTRADICTS" && !isBulletin) itemOf(job, message.subject);
  await appendRecords(join(job.folder, "messages.jsonl"), (earlier) => {
    if (earlier.filter((row) => messageRow(row).from === from).length >= MAX_MESSAGES) {
      throw new Refusal(
        `${from} has sent ${MAX_MESSAGES} messages, which is the cap`,
        "Publish the fact with `lc board publish`",
      );
    }
    return [{ from, to, type: type.trim(), time: now().toISOString() }];
  });
}
