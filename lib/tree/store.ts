import { join } from "node:path";
import { exists, makeFolder, readText, remove, removeLeftovers, writeAtomic } from "../system/files.ts";
import { git, tryGit } from "../system/git.ts";
import type { ToolOptions, ToolResult } from "../system/programs.ts";
import type { Repository } from "./repository.ts";

/** Keeps the user's own git settings from running hooks, writing beside an index, or refusing a file. */
export const PLAIN_GIT = [
  "core.hooksPath=/dev/null",
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "core.safecrlf=false",
  "core.ignoreStat=false",
  "gc.auto=0",
].flatMap((setting) => ["-c", setting]);

/** Writes the few files that make `folder` a git directory which can read the objects in `borrowed`. */
export function layOutGitFolder(folder: string, objectFormat: string, borrowed: string | undefined): void {
  // Git before 2.29 refuses a repository that names its object format.
  const format = objectFormat === "sha1" ? "" : `[extensions]\nobjectformat = ${objectFormat}\n`;
  const files: Record<string, string> = {
    "objects/info/alternates": borrowed ? `${borrowed}\n` : "",
    "config": `[core]\nrepositoryformatversion = 1\nbare = false\n${format}`,
  };
  makeFolder(join(folder, "refs"));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    if (!exists(path) || readText(path) !== content) writeAtomic(path, content);
  }
  if (!exists(join(folder, "HEAD"))) writeAtomic(join(folder, "HEAD"), "ref: refs/heads/main\n");
}

/** A git directory of `lc`'s own. It borrows the user's objects and takes all new ones, so `.git` is only read. */
export class Store {
  readonly folder: string;
  readonly objects: string;

  constructor(state: string, repository: Repository) {
    this.folder = join(state, "store.git");
    this.objects = join(this.folder, "objects");
    layOutGitFolder(this.folder, repository.objectFormat, repository.git?.objects);
  }

  git(args: string[], options: ToolOptions = {}): Promise<string> {
    return git([...PLAIN_GIT, ...args], this.#within(options));
  }

  tryGit(args: string[], options: ToolOptions = {}): Promise<ToolResult> {
    return tryGit([...PLAIN_GIT, ...args], this.#within(options));
  }

  /** Runs `work` with an index file of its own, so that several processes can build trees at once. */
  async withIndex<T>(work: (index: string) => Promise<T>): Promise<T> {
    const folder = join(this.folder, "indexes");
    removeLeftovers(folder);
    const own = join(folder, crypto.randomUUID());
    makeFolder(own);
    try {
      return await work(join(own, "index"));
    } finally {
      remove(own);
    }
  }

  #within(options: ToolOptions): ToolOptions {
    return { cwd: this.folder, ...options, env: { GIT_DIR: this.folder, ...options.env } };
  }
}
