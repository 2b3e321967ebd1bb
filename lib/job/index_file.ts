import { basename, dirname, join } from "node:path";
import { ensureLines, exists, readText, writeAtomic } from "../system/files.ts";
import { withLock } from "../system/lock.ts";
import { stateFolderOf } from "../system/places.ts";

/** Sets a job's line in `INDEX.md`, and leaves all other lines as they are. */
export function setIndexLine(folder: string, summary: string): Promise<void> {
  const path = join(dirname(folder), "INDEX.md");
  const name = basename(folder);
  const start = `- [${name}](${encodeURI(name)}/): `;
  return withLock(join(stateFolderOf(dirname(folder)), "index.lock"), () => {
    ensureLines(join(dirname(folder), ".gitattributes"), ["/INDEX.md merge=union"]);
    const old = (exists(path) ? readText(path) : "# Jobs\n\n").replace(/\r?\n$/, "").split(/\r?\n/);
    const at = old.findIndex((line) => line.startsWith(start));
    // A merge leaves a line from each branch.
    const lines = old.filter((line) => !line.startsWith(start)).toSpliced(at < 0 ? old.length : at, 0, start + summary);
    if (lines.join("\n") !== old.join("\n")) writeAtomic(path, `${lines.join("\n")}\n`);
  });
}
