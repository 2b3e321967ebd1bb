// What lets two git branches of one job merge: git keeps the rows of both, and `lc` reads what that gives.
import { join } from "node:path";
import { RecordReader } from "../ledger/load.ts";
import { ensureLines } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import type { Row } from "../system/records.ts";
import type { Seal } from "./seal.ts";

/** Tells git to merge a job's files by keeping both sides. Two contracts are two jobs, and have to conflict. */
export function allowMerges(folder: string): void {
  ensureLines(join(folder, ".gitattributes"), ["/* merge=union", "/contract.jsonc merge=text"]);
}

/** A time that tells one step from the next. A person, or `LOOP_NOW`, may give the same whole second twice. */
const EXACT_TIME = /\.(?!000)\d{3}Z$/;

/** Reads a job's records. A row that reached both branches, as through a squash, can stand twice, and counts once. */
export class MergedReader extends RecordReader {
  override rows(path: string): Row[] {
    const rows = super.rows(path);
    const repeats = new Set<Row>();
    for (const [time, group] of Map.groupBy(rows, ({ value }) => value.time)) {
      if (group.length === 1 || !EXACT_TIME.test(String(time))) continue;
      for (const [, ...later] of Map.groupBy(group, ({ value }) => JSON.stringify(value)).values()) {
        for (const row of later) repeats.add(row);
      }
    }
    return repeats.size === 0 ? rows : rows.filter((row) => !repeats.has(row));
  }
}

/**
 * Where two branches added different items under one id, gives each an id of its own. No verdict can be told to be
 * for the one or the other, so both are open.
 */
export function splitContestedIds(seals: readonly Seal[]): Seal[] {
  const additions = seals.flatMap(({ change }) => change?.kind === "add" ? [change] : []);
  const byId = Map.groupBy(additions, ({ id }) => id);
  return seals.map((seal) => {
    const { change } = seal;
    if (change?.kind !== "add" || byId.get(change.id)!.every(({ claim }) => claim === change.claim)) return seal;
    const id = `${change.id}-${shortHash(change.claim).slice(0, 6)}`;
    return { ...seal, change: { ...change, id }, contestedId: change.id };
  });
}
