import { join } from "node:path";
import { realTime } from "../system/clock.ts";
import { listFolder, readText, remove, stat, writeAtomic } from "../system/files.ts";
import { sha256 } from "../system/hash.ts";

/** No key can see a database, the network or the date, so nothing is believed for longer than this. */
const KEEP_MS = 24 * 60 * 60 * 1000;
const MOST_BYTES = 64 * 1024 * 1024;

/** `replace` believes nothing that was kept, and corrects it for the next time. */
export type Keeping = "reuse" | "replace";

/** A command, and all else that tells one of its runs from another. */
export interface RunKey {
  command: string;
  about: unknown;
}

/** What earlier gates saw, in a folder of the machine's state. The caller holds its lock. */
export class KeptRuns {
  readonly #folder: string;
  readonly #conditions: string;
  readonly #keeping: Keeping;
  /** For each command, the files that this gate has looked for or written. */
  readonly #paths = new Map<string, Set<string>>();
  readonly #flaky = new Set<string>();

  /** `conditions` is a part of every key. It names this build of `lc`, so no other reads what this one wrote. */
  constructor(folder: string, conditions: string, keeping: Keeping) {
    this.#folder = folder;
    this.#conditions = conditions;
    this.#keeping = keeping;
  }

  recall<T>(key: RunKey): T | undefined {
    const path = this.#pathOf(key);
    if (this.#keeping === "replace" || this.#flaky.has(key.command) || !isRecent(stat(path))) return undefined;
    try {
      return JSON.parse(readText(path));
    } catch {
      return undefined;
    }
  }

  /** With no value, what was kept is forgotten. */
  keep(key: RunKey, value: unknown): void {
    if (value === undefined || this.#flaky.has(key.command)) remove(this.#pathOf(key));
    else writeAtomic(this.#pathOf(key), JSON.stringify(value));
  }

  /** A command that ended in two ways on one tree may have been lucky on any. */
  distrust(command: string): void {
    this.#flaky.add(command);
    this.#paths.get(command)?.forEach(remove);
  }

  /** Removes what is too old, and the oldest of what is too much. */
  prune(mostBytes = MOST_BYTES): void {
    const files = listFolder(this.#folder).map(({ name }) => join(this.#folder, name))
      .map((path) => ({ path, info: stat(path) }))
      .sort((a, b) => Number(b.info?.mtime) - Number(a.info?.mtime));
    let bytes = 0;
    for (const { path, info } of files) {
      bytes += info?.size ?? 0;
      if (bytes > mostBytes || !isRecent(info)) remove(path);
    }
  }

  #pathOf(key: RunKey): string {
    const path = join(this.#folder, `${sha256(JSON.stringify([this.#conditions, key]))}.json`);
    this.#paths.set(key.command, (this.#paths.get(key.command) ?? new Set<string>()).add(path));
    return path;
  }
}

function isRecent(info: Deno.FileInfo | undefined): boolean {
  return Math.abs(realTime() - Number(info?.mtime)) < KEEP_MS;
}
