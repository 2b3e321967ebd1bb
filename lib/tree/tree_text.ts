import { splitNul } from "../system/git.ts";
import type { Trees } from "./trees.ts";

const SEARCHES_BY_GIT = 12;
const MOST_BYTES = 32 * 1024 * 1024;

/** Searches and reads one tree. Each item looks words up, so after some searches a small tree is read whole. */
export class TreeText {
  readonly #trees: Trees;
  readonly #tree: string;
  readonly #found = new Map<string, Promise<string[]>>();
  #files: Promise<Map<string, string> | undefined> | undefined;

  constructor(trees: Trees, tree: string) {
    this.#trees = trees;
    this.#tree = tree;
  }

  /** The files that hold `text`. */
  search(text: string): Promise<string[]> {
    if (!this.#found.has(text)) this.#found.set(text, this.#search(text));
    return this.#found.get(text)!;
  }

  /** A file that is missing or binary is left out. */
  async read(paths: readonly string[]): Promise<Map<string, string>> {
    const files = await this.#files;
    if (!files || !paths.every((path) => files.has(path))) return this.#trees.read(this.#tree, paths);
    return new Map(paths.map((path) => [path, files.get(path)!]));
  }

  async #search(text: string): Promise<string[]> {
    if (this.#found.size >= SEARCHES_BY_GIT) this.#files ??= this.#readAll();
    const files = await this.#files;
    if (!files) return this.#trees.search(this.#tree, text);
    return [...files].filter(([, content]) => content.includes(text)).map(([path]) => path);
  }

  async #readAll(): Promise<Map<string, string> | undefined> {
    const trees = this.#trees;
    const files = splitNul(await trees.store.git(["ls-tree", "-r", "-l", "-z", this.#tree]))
      .flatMap((entry) => {
        const [, size, path] = /^100\d+ blob \w+ +(\d+)\t(.*)$/s.exec(entry) ?? [];
        return path ? [{ size: Number(size), path: trees.fromRoot(path) }] : [];
      });
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    return bytes <= MOST_BYTES ? trees.read(this.#tree, files.map(({ path }) => path)) : undefined;
  }
}
