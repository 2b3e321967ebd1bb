// This folder keeps each version of the project as a git tree, and checks one out in a scratch folder.
import { join, posix } from "node:path";
import { InputError } from "../errors.ts";
import { decodeLeniently, listFolder } from "../system/files.ts";
import { splitNul } from "../system/git.ts";
import { openRepository, type Repository } from "./repository.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { Store } from "./store.ts";

/** A file's mode and blob, as git writes them. */
export interface Entry {
  mode: string;
  blob: string;
}

export interface Change {
  path: string;
  /** Undefined for a new file. */
  before: Entry | undefined;
  /** Undefined for a deleted file. */
  after: Entry | undefined;
}

/** What to put at a path: a stored file, new text, or nothing. */
export type Edit = [path: string, content: Entry | string | undefined];

/** Builds and compares trees of the whole repository. Paths are from the root, so some may start with `../`. */
export class Trees {
  readonly repository: Repository;
  readonly store: Store;
  readonly #diffs = new Map<string, Promise<Change[]>>();

  private constructor(repository: Repository, store: Store) {
    this.repository = repository;
    this.store = store;
  }

  static async open(root: string, state: string): Promise<Trees> {
    const repository = await openRepository(root);
    return new Trees(repository, new Store(state, repository));
  }

  fromTop(path: string): string {
    return posix.join(this.repository.prefix, path);
  }

  fromRoot(path: string): string {
    const { prefix } = this.repository;
    return path.startsWith(prefix) ? path.slice(prefix.length) : posix.relative(`/${prefix}`, `/${path}`);
  }

  snapshot(): Promise<Snapshot> {
    return takeSnapshot(this.repository, this.store);
  }

  async has(tree: string): Promise<boolean> {
    return /^[0-9a-f]+$/.test(tree) && (await this.store.tryGit(["cat-file", "-e", tree])).exit === 0;
  }

  /** Refuses a commit or a tree whose files a partial clone has yet to fetch, since `lc` opens no connection. */
  async requireObjects(revision: string): Promise<void> {
    const packs = this.repository.git ? listFolder(join(this.repository.git.objects, "pack")) : [];
    if (!packs.some(({ name }) => name.endsWith(".promisor"))) return;
    const { exit, stdout } = await this.store.tryGit([
      "rev-list",
      "--objects",
      "--no-walk",
      "--missing=print",
      revision,
    ]);
    if (exit === 0 && !/^\?/m.test(stdout)) return;
    throw new InputError(
      `This is a partial clone, and it lacks files of ${revision.slice(0, 12)}`,
      "Run `git fetch --refetch --no-filter`, or clone with no filter; in a GitHub workflow, leave out filter and sparse-checkout",
    );
  }

  async paths(tree: string): Promise<string[]> {
    return splitNul(await this.store.git(["ls-tree", "-r", "-z", "--name-only", tree])).map((path) =>
      this.fromRoot(path)
    );
  }

  diff(from: string, to: string): Promise<Change[]> {
    const key = `${from} ${to}`;
    if (!this.#diffs.has(key)) this.#diffs.set(key, from === to ? Promise.resolve([]) : this.#diff(from, to));
    return this.#diffs.get(key)!;
  }

  async #diff(from: string, to: string): Promise<Change[]> {
    const raw = await this.store.git(["diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", from, to]);
    const entry = (mode = "", blob = ""): Entry | undefined => mode === "000000" ? undefined : { mode, blob };
    return Array.from(raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)/g), (match) => ({
      path: this.fromRoot(match[5]!),
      before: entry(match[1], match[3]),
      after: entry(match[2], match[4]),
    }));
  }

  /** The lines of `path` in `to` that differ from `from`; for a pure deletion, the line before it. */
  async changedLines(from: string, to: string, path: string): Promise<{ from: number; to: number }[]> {
    const patch = await this.store.git([
      "diff-tree",
      "-p",
      "-U0",
      from,
      to,
      "--",
      `:(literal)${this.fromTop(path)}`,
    ]);
    return Array.from(patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm), ([, start, length = "1"]) => ({
      from: Math.max(1, Number(start)),
      to: Math.max(1, Number(start), Number(start) + Number(length) - 1),
    }));
  }

  /** Whether `to` lacks any line that `path` has in `from`. */
  async dropsLines(from: string, to: string, path: string): Promise<boolean> {
    const counts = await this.store.git([
      "diff-tree",
      "-r",
      "--numstat",
      from,
      to,
      "--",
      `:(literal)${this.fromTop(path)}`,
    ]);
    return counts !== "" && counts.split("\t")[1] !== "0";
  }

  /** The text of files in a tree; one that is missing or binary is left out. */
  async read(tree: string, paths: readonly string[]): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    const wanted = paths.filter((path) => !/[\r\n]/.test(path) && !/^\.\.?(\/|$)/.test(this.fromTop(path)));
    if (wanted.length === 0) return texts;
    const stdin = wanted.map((path) => `${tree}:${this.fromTop(path)}\n`).join("");
    const { bytes } = await this.store.tryGit(["cat-file", "--batch"], { stdin });
    const decoder = new TextDecoder();
    let at = 0;
    for (const path of wanted) {
      const start = bytes.indexOf(0x0a, at) + 1;
      const [, type, size] = /^\w+ (\w+) (\d+)\n/.exec(decoder.decode(bytes.subarray(at, start))) ?? [];
      const content = bytes.subarray(start, start + Number(size ?? 0));
      at = size === undefined ? start : start + content.length + 1;
      const text = type === "blob" ? decodeLeniently(content) : undefined;
      if (text !== undefined && !text.includes("\0")) texts.set(path, text);
    }
    return texts;
  }

  /** The files of a tree that hold `text`. */
  async search(tree: string, text: string): Promise<string[]> {
    const { stdout } = await this.store.tryGit(["grep", "-l", "-z", "-I", "-F", "-e", text, tree]);
    return splitNul(stdout).map((hit) => this.fromRoot(hit.slice(tree.length + 1)));
  }

  /** A new tree: `base` with these edits. Text keeps the mode of the file that it replaces. */
  async compose(base: string, edits: readonly Edit[]): Promise<string> {
    if (edits.length === 0) return base;
    const commands = [];
    // Removals go first, since a file may be taking the place of a folder.
    for (
      const [path, content] of edits.toSorted(([, a], [, b]) => Number(a !== undefined) - Number(b !== undefined))
    ) {
      const entry = typeof content === "string" ? await this.#storeText(base, path, content) : content;
      const name = `"${this.fromTop(path).replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
      commands.push(entry ? `M ${entry.mode} ${entry.blob} ${name}` : `D ${name}`);
    }
    // Unlike an index, fast-import reads only the folders on the way to an edit. The last line keeps no ref.
    const start = [
      "commit refs/draft",
      "committer lc <lc@localhost> 0 +0000",
      "data 0",
      `M 040000 ${base} ""`,
    ];
    const stdin = [...start, ...commands, 'ls ""', "", "reset refs/draft", ""].join("\n");
    return (await this.store.git(["fast-import", "--quiet"], { stdin })).split(/\s/)[2]!;
  }

  async #storeText(base: string, path: string, text: string): Promise<Entry> {
    const [listed, blob] = await Promise.all([
      this.store.git(["ls-tree", base, "--", `:(literal)${this.fromTop(path)}`]),
      this.store.git(["hash-object", "-w", "--no-filters", "--stdin"], { stdin: text }),
    ]);
    return { mode: listed.startsWith("100755") ? "100755" : "100644", blob };
  }
}
