import { basename, dirname, join } from "node:path";
import { exists, readText, writeAtomic } from "../system/files.ts";
import { withLock } from "../system/lock.ts";
import { stateFolderOf } from "../system/places.ts";

/** Sets a job's line in `INDEX.md`, and leaves all other lines as they are. */
export function setIndexLine(folder: string, summary: string): Promise<void> {
  const path = join(dirname(folder), "INDEX.md");
  const name = basename(folder);
  const start = `- [${name}](${encodeURI(name)}/): `;
  return withLock(join(stateFolderOf(dirname(folder)), "index.lock"), () => {
    const lines = (exists(path) ? readText(path) : "# Jobs\n\n").replace(/\r?\n$/, "").split(/\r?\n/);
    const at = lines.findIndex((line) => line.startsWith(start));
    if (lines[at] === start + summary) return;
    lines[at < 0 ? lines.length : at] = start + summary;
    writeAtomic(path, `${lines.join("\n")}\n`);
  });
}
