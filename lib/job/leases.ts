import { type ClaimRow, holdingsOf } from "../ledger/board.ts";
import { now } from "../system/clock.ts";
import type { Job } from "./job.ts";

export interface Hold {
  role: string;
  /** When its lease ends, in ISO 8601. */
  until?: string;
  /** That time has passed, so anyone may take the item. */
  expired: boolean;
}

/** When each item last had a step. One that was refused shows as well as any that its worker is alive. */
function lastSteps({ allRuns, ledger }: Job): Map<string, number> {
  const last = new Map<string, number>();
  const verdicts = ledger.items.map(({ id, latest }) => ({ item: id, time: latest?.raw.value.time }));
  for (const { item, time } of [...allRuns, ...verdicts]) {
    last.set(item, Math.max(last.get(item) ?? 0, Date.parse(String(time)) || 0));
  }
  return last;
}

/** Who holds each item. A lease is renewed by the records of the steps themselves, so a step writes no claim. */
export function holdsOf(
  job: Job,
  claims: readonly ClaimRow[] = job.ledger.board?.claims ?? [],
): Map<string, Hold> {
  const { holders, clashes } = holdingsOf(claims);
  const ignored = new Set(clashes.map(({ row }) => row));
  const latest = new Map(claims.filter((row) => !ignored.has(row)).map((row) => [row.item, row]));
  const steps = claims.some(({ lease }) => lease !== undefined) ? lastSteps(job) : undefined;
  return new Map(Array.from(holders, ([id, role]): [string, Hold] => {
    const { lease = NaN, time = "" } = latest.get(id)!;
    const end = new Date(Math.max(Date.parse(time), steps?.get(id) ?? 0) + lease * 1000);
    return [
      id,
      Number.isNaN(end.getTime())
        ? { role, expired: false }
        : { role, until: end.toISOString(), expired: end <= now() },
    ];
  }));
}

/** The role whose hold on an item still stands. */
export function holderOf(holds: ReadonlyMap<string, Hold>, id: string): string | undefined {
  const hold = holds.get(id);
  return hold?.expired ? undefined : hold?.role;
}
