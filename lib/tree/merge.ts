import { dirname, join } from "node:path";
import { writeAtomic } from "../system/files.ts";
import type { Edit, Entry, Trees } from "./trees.ts";

/** Which side a conflict goes to. */
export type Side = "ours" | "theirs";

/** Undefined for what git cannot merge by lines, such as a link or a binary file. */
function mergeFile(
  { store }: Trees,
  versions: [Entry, Entry | undefined, Entry],
  winner: Side,
): Promise<Entry | undefined> {
  return store.withIndex(async (index) => {
    if (versions.some((entry) => entry && !entry.mode.startsWith("100"))) return undefined;
    const files = await Promise.all(versions.map(async (entry, at) => {
      const path = join(dirname(index), String(at));
      writeAtomic(path, entry ? (await store.tryGit(["cat-file", "blob", entry.blob])).bytes : "");
      return path;
    }));
    const { exit, bytes } = await store.tryGit(["merge-file", "-p", `--${winner}`, ...files]);
    if (exit !== 0) return undefined;
    const [ours, ancestor, theirs] = versions;
    const blob = await store.git(["hash-object", "-w", "--no-filters", "--stdin"], { stdin: bytes });
    return { mode: ours.mode === ancestor?.mode ? theirs.mode : ours.mode, blob };
  });
}

/** A three-way merge that always gives a tree. `git merge-tree` would need git 2.38, and leaves conflict markers. */
export async function mergeTrees(
  trees: Trees,
  { ancestor, ours, theirs }: Record<"ancestor" | Side, string>,
  winner: Side,
): Promise<string> {
  const ourChanges = new Map((await trees.diff(ancestor, ours)).map(({ path, after }) => [path, after]));
  const edits: Edit[] = [];
  for (const { path, before, after } of await trees.diff(ancestor, theirs)) {
    const own = ourChanges.get(path);
    if (!ourChanges.has(path)) edits.push([path, after]);
    else if (own?.blob !== after?.blob) {
      const merged = own && after && await mergeFile(trees, [own, before, after], winner);
      if (merged || winner === "theirs") edits.push([path, merged ?? after]);
    }
  }
  return trees.compose(ours, edits);
}
