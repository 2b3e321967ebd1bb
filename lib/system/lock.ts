import { dirname } from "node:path";
import { within } from "./clock.ts";
import { attempt, makeFolder } from "./files.ts";

const BUSY_AFTER_MS = 500;

/**
 * Runs `work` while holding the operating system's lock on `path`, which a killed process gives up by itself.
 * `onBusy` is called when another process keeps the lock: it returns to go on waiting, or throws to give up.
 */
export async function withLock<T>(
  path: string,
  work: (file: Deno.FsFile) => T | Promise<T>,
  onBusy?: () => void,
): Promise<T> {
  makeFolder(dirname(path));
  const file = attempt("write", path, () => Deno.openSync(path, { read: true, write: true, create: true }));
  try {
    const locked = file.lock(true).then(() => true);
    if (onBusy && !await within(BUSY_AFTER_MS, locked)) onBusy();
    await locked;
    return await work(file);
  } finally {
    file.close();
  }
}
