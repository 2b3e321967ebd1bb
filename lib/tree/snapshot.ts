import { dirname, join } from "node:path";
import { attempt, exists, isSpecial, stat } from "../system/files.ts";
import { gitBytes, namesFrom, namesTo, splitNul } from "../system/git.ts";
import { isInside, relativePath } from "../system/paths.ts";
import { LOOPS, writableStateFolder } from "../system/places.ts";
import { isSecretFile } from "../system/secret_files.ts";
import type { Repository } from "./repository.ts";
import { PLAIN_GIT, type Store } from "./store.ts";

/** The work tree as it stands, uncommitted work included. */
export interface Snapshot {
  tree: string;
  /** Files in the tree that git does not track, from the top. */
  untracked: string[];
}

/** Never part of a tree unless git tracks it, even where `.gitignore` forgot it: installs and caches. */
export const NEVER_SOURCE = [
  "node_modules",
  ".venv",
  "__pycache__/",
  ".pytest_cache/",
  "*.egg-info/",
  ".env/",
  ".DS_Store",
  `**/${LOOPS}/`,
];

const asText = (name: string): string => new TextDecoder().decode(namesTo(name));

export function isJobPath(path: string): boolean {
  return path.startsWith(`${LOOPS}/`) || path.includes(`/${LOOPS}/`);
}

/** A path as a pattern of an ignore file that matches it alone. */
export function asIgnorePattern(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, "\\$&")}`;
}

/** Leaves out nested repositories, and virtual environments and build folders under any name. */
function withoutInstalls(untracked: string[]): string[] {
  const markers = untracked.filter((path) => /\/(pyvenv\.cfg|CACHEDIR\.TAG)$/.test(path));
  const folders = markers.map((path) => `${dirname(path)}/`);
  return untracked.filter((path) => !path.endsWith("/") && !folders.some((folder) => path.startsWith(folder)));
}

/** A link to a device is a link like any other. */
const isDevice = (path: string): boolean => isSpecial(path) && !Deno.lstatSync(path).isSymlink;

function copyIndex(from: string, to: string): void {
  const changed = stat(from)?.mtime;
  if (!changed) return;
  attempt("copy", from, () => {
    Deno.writeFileSync(to, Deno.readFileSync(from));
    // Git trusts a file's size and time only where they are older than the index.
    Deno.utimeSync(to, changed, changed);
  });
}

/** Records the work tree in the store, by bringing a copy of the user's index up to date. */
export function takeSnapshot({ top, git: inGit }: Repository, store: Store): Promise<Snapshot> {
  return store.withIndex(async (index) => {
    if (inGit) copyIndex(inGit.index, index);
    const place: Record<string, string> = inGit
      ? { GIT_OBJECT_DIRECTORY: store.objects }
      : { GIT_DIR: store.folder, GIT_WORK_TREE: top };
    const run = (args: string[], stdin?: Uint8Array): Promise<Uint8Array> =>
      gitBytes([...PLAIN_GIT, "-c", `lfs.storage=${join(store.folder, "lfs")}`, ...args], {
        cwd: top,
        env: { ...place, GIT_INDEX_FILE: index },
        stdin,
      });
    const update = async (flags: string[], paths: string[]): Promise<void> => {
      if (paths.length > 0) {
        await run(["update-index", ...flags, "-z", "--stdin"], namesTo(paths.join("\0")));
      }
    };

    const state = writableStateFolder();
    const ownState = isInside(top, state) ? [asIgnorePattern(relativePath(top, state))] : [];
    const excludes = [...NEVER_SOURCE, ...ownState].flatMap((pattern) => ["-x", pattern]);
    const listed = await run(["ls-files", "-z", "-v", "-c", "-m", "-o", "--exclude-standard", ...excludes]);
    const listing = splitNul(namesFrom(listed));
    const tagged = (tags: string): string[] =>
      listing.filter((entry) => tags.includes(entry[0]!)).map((entry) => entry.slice(2));
    // A host's sandbox mounts devices over files such as `.bashrc`, whether or not the project has them.
    const isReal = (path: string): boolean => !isDevice(join(top, asText(path)));
    const untracked = withoutInstalls(tagged("?")).filter((path) => !isSecretFile(path) && isReal(path));
    // `assume-unchanged` and `skip-worktree` hide a file's edits from git, and must not hide them from the gate.
    const hidden = [...tagged("h"), ...tagged("Ss").filter((path) => exists(join(top, asText(path))))].filter(isReal);
    await update(["--force-remove"], [
      ...hidden,
      ...listing.map((entry) => entry.slice(2)).filter(isJobPath),
    ]);
    const changed = [...tagged("Cc").filter(isReal), ...hidden, ...untracked].filter((path) => !isJobPath(path));
    await update(["--add", "--remove", "--replace"], changed);
    return {
      tree: new TextDecoder().decode(await run(["write-tree", "--missing-ok"])).trim(),
      untracked: untracked.map(asText),
    };
  });
}
