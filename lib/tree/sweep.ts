import { dirname, join } from "node:path";
import { realTime } from "../system/clock.ts";
import { exists, listFolder, readText, remove, stat, writeAtomic } from "../system/files.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEEP_DAYS = 14;
const LAST_USED = "scratch-used-by";

/** Notes that the scratch tree in `state` is in use. Removes those of other jobs that are long unused, or deleted. */
export function sweepScratchTrees(state: string, owner: string): void {
  writeAtomic(join(state, LAST_USED), owner);
  for (const { name } of listFolder(dirname(state))) {
    const other = join(dirname(state), name);
    const note = join(other, LAST_USED);
    const idleDays = (realTime() - (stat(note)?.mtime?.getTime() ?? Infinity)) / DAY_MS;
    if (idleDays > 1 && !exists(readText(note))) remove(other);
    else if (idleDays > KEEP_DAYS) {
      ["scratch", "logs", LAST_USED].forEach((part) => remove(join(other, part)));
    }
  }
}
