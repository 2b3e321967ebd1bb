import type { Row } from "../system/records.ts";
import { Fields } from "./fields.ts";

export const MAX_MESSAGES = 8;

export interface ClaimRow {
  item: string | undefined;
  role: string | undefined;
  event: string | undefined;
  /** Why someone else released it. */
  forcedReason: string | undefined;
  /** For how many seconds after its `time`, or after the last step on the item, a claim holds. */
  lease: number | undefined;
  time: string | undefined;
  location: string;
}

export interface Bulletin {
  id: string | undefined;
  fact: string;
  /** The fields of provenance that it lacks. */
  lacks: string[];
  publishedBy: string;
  scope: string[];
  supersedes: string[];
  location: string;
}

export interface Message {
  from: string | undefined;
  to: string | undefined;
  type: string | undefined;
  location: string;
}

/** A role is a name that a worker gives itself: the board keeps honest workers apart, and authenticates nobody. */
export interface Board {
  /** Undefined where there is no such file. */
  claims: ClaimRow[] | undefined;
  claimsPath: string;
  bulletins: Bulletin[];
  messages: Message[];
}

export function claimRow(row: Row): ClaimRow {
  const fields = new Fields(row);
  return {
    item: fields.text("item"),
    role: fields.text("role"),
    event: fields.text("event")?.toLowerCase(),
    forcedReason: fields.flag("forced") ? fields.text("reason") ?? "" : undefined,
    lease: typeof row.value.lease_seconds === "number" ? row.value.lease_seconds : undefined,
    time: typeof row.value.time === "string" ? row.value.time : undefined,
    location: row.location,
  };
}

export function bulletinRow(row: Row): Bulletin {
  const fields = new Fields(row);
  return {
    id: fields.text("id"),
    fact: fields.text("fact") ?? "",
    lacks: ["evidence", "cause_by", "published_by"].filter((name) => !fields.list(name).some(Boolean)),
    publishedBy: fields.text("published_by") ?? "",
    scope: fields.list("scope"),
    supersedes: fields.list("supersedes"),
    location: row.location,
  };
}

export function messageRow(row: Row): Message {
  const fields = new Fields(row);
  return {
    from: fields.text("from"),
    to: fields.text("to"),
    type: fields.text("type"),
    location: row.location,
  };
}

/** The kind and subject of a message type such as `NEED:api # remark`, or undefined for free text. */
export function readMessageType(type = ""): { kind: string; subject: string } | undefined {
  const [, kind, subject] = /^(NEED|CONTRADICTS|PUBLISHED):\s*(\S+?)(?:\s+#.*|#\s.*)?$/is.exec(type) ?? [];
  return kind && subject ? { kind: kind.toUpperCase(), subject } : undefined;
}

export interface Holdings {
  /** Who holds each item now. */
  holders: Map<string, string>;
  /** Rows that changed nothing, since the item was held, or was not this role's to release. */
  clashes: { row: ClaimRow; holder: string | undefined }[];
}

export function holdingsOf(claims: readonly ClaimRow[] = []): Holdings {
  const holdings: Holdings = { holders: new Map(), clashes: [] };
  for (const row of claims) {
    if (row.item === undefined || row.role === undefined) continue;
    const holder = holdings.holders.get(row.item);
    if (row.event === "claim" && holder === undefined) holdings.holders.set(row.item, row.role);
    else if (row.event === "release" && holder === row.role) holdings.holders.delete(row.item);
    else holdings.clashes.push({ row, holder });
  }
  return holdings;
}

/** The bulletins that no later one supersedes. */
export function liveBulletins(bulletins: readonly Bulletin[]): (Bulletin & { id: string })[] {
  const live = new Map<string, Bulletin & { id: string }>();
  for (const bulletin of bulletins) {
    for (const old of bulletin.supersedes) live.delete(old);
    if (bulletin.id !== undefined) live.set(bulletin.id, { ...bulletin, id: bulletin.id });
  }
  return [...live.values()];
}

export interface BoardSummary {
  roles: { role: string; claimed: number; holding: number; messages: number }[];
  /** The bulletins that nothing has superseded. */
  bulletins: { id: string; fact: string; publishedBy: string; scope: string[] }[];
  forcedReleases: { item: string; role: string; reason: string }[];
}

export function summariseBoard({ claims = [], bulletins, messages }: Board): BoardSummary {
  const claimed = Map.groupBy(claims.filter(({ event }) => event === "claim"), ({ role }) => role);
  const holding = Map.groupBy(holdingsOf(claims).holders.values(), (role) => role);
  const sent = Map.groupBy(messages, ({ from }) => from);
  const roles = [...new Set([...claimed.keys(), ...sent.keys()])].filter((role) => role !== undefined);
  return {
    roles: roles.map((role) => ({
      role,
      claimed: claimed.get(role)?.length ?? 0,
      holding: holding.get(role)?.length ?? 0,
      messages: sent.get(role)?.length ?? 0,
    })),
    bulletins: liveBulletins(bulletins).map(({ id, fact, publishedBy, scope }) => ({
      id,
      fact,
      publishedBy,
      scope,
    })),
    forcedReleases: claims.flatMap(({ item = "", role = "", forcedReason }) =>
      forcedReason === undefined ? [] : [{ item, role, reason: forcedReason }]
    ),
  };
}
