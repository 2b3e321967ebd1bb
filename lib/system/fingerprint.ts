import { createHash } from "node:crypto";
import { sep } from "node:path";
import { InputError } from "../errors.ts";
import { listFolder, readBytes, realPath, stat } from "./files.ts";
import { isInside } from "./paths.ts";

/** Tools write here whenever they run, and give the same results without it. */
const CACHE = /^(__pycache__|\.cache|\.tmp|\.vite|\.vite-temp|\.vitest|\.\w+_cache)$/;
const MOST_ENTRIES = 300_000;
const LARGEST_READ = 1024 * 1024;

/** A hash of files and folders, which changes when they do. */
export class Fingerprint {
  readonly #hash = createHash("sha256");
  readonly #followed = new Set<string>();
  readonly #covered: string;
  #entries = 0;

  /** What lies in the folder `covered` is accounted for in another way, so links into it are not followed. */
  constructor(covered: string) {
    this.#covered = covered;
  }

  /** False where there was too much to look at, or something could not be read. */
  get isWhole(): boolean {
    return this.#entries <= MOST_ENTRIES;
  }

  digest(): string {
    return this.#hash.digest("hex");
  }

  addText(text: string): void {
    this.#hash.update(`${text}\0`);
  }

  /** One file, or which entries a folder has. */
  addEntry(path: string): void {
    this.addText(stampOf(path, stat(path)));
  }

  /** All that is below `path`, by size and time, and without caches. With `closely`, caches count and files are read. */
  addAll(path: string, { closely = false } = {}): void {
    const stamps: string[] = [];
    const visit = (path: string, isDirectory: boolean): void => {
      if (++this.#entries > MOST_ENTRIES) return;
      if (!isDirectory) {
        const info = stat(path);
        stamps.push(stampOf(path, info));
        if (closely && info?.isFile && info.size <= LARGEST_READ) this.#hash.update(readBytes(path));
        return;
      }
      stamps.push(path);
      for (const { name, isSymlink, isDirectory } of listFolder(path)) {
        const inner = path + sep + name;
        if (name === ".git" || (!closely && CACHE.test(name)) || inner === this.#covered) continue;
        if (isSymlink) this.addLink(inner);
        else visit(inner, isDirectory);
      }
    };
    try {
      visit(path, stat(path)?.isDirectory === true);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#entries = Infinity;
    }
    this.addText(stamps.join("\0"));
  }

  /** Where a link leads, and what is there. */
  addLink(path: string): void {
    const target = realPath(path);
    this.addText(`${path}\0${target}`);
    if (isInside(this.#covered, target) || this.#followed.has(target)) return;
    this.#followed.add(target);
    this.addAll(target);
  }
}

function stampOf(path: string, info: Deno.FileInfo | undefined): string {
  return `${path} ${info?.size} ${info?.mtime?.getTime()} ${info?.mode} ${info?.ino}`;
}
