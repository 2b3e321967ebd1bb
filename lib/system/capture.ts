import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { LIMITS } from "../limits.ts";
import { attempt, makeFolder, writeAll } from "./files.ts";

const HEAD_BYTES = LIMITS.outputBytes / 4;

/** Collects a command's output: all of it in a file, and its start and end in memory. */
export class Capture {
  readonly #path: string | undefined;
  readonly #file: Deno.FsFile | undefined;
  readonly #head: Uint8Array[] = [];
  #tail: Uint8Array[] = [];
  #headBytes = 0;
  #tailBytes = 0;
  #cut = false;

  constructor(path?: string) {
    this.#path = path;
    if (path === undefined) return;
    makeFolder(dirname(path));
    this.#file = attempt(
      "write",
      path,
      () => Deno.openSync(path, { write: true, create: true, truncate: true }),
    );
  }

  add(chunk: Uint8Array): void {
    const file = this.#file;
    if (file) attempt("write", this.#path!, () => writeAll(file, chunk));
    // A stream's chunk can be a small view of a large buffer.
    const copy = chunk.slice();
    if (this.#headBytes < HEAD_BYTES) {
      this.#head.push(copy);
      this.#headBytes += copy.length;
      return;
    }
    this.#tail.push(copy);
    this.#tailBytes += copy.length;
    if (this.#headBytes + this.#tailBytes <= LIMITS.outputBytes) return;
    const kept = new Uint8Array(Buffer.concat(this.#tail).subarray(-HEAD_BYTES));
    this.#tail = [kept];
    this.#tailBytes = kept.length;
    this.#cut = true;
  }

  /** Closes the file and gives what was kept. */
  finish(): string {
    this.#file?.close();
    const gap = this.#cut ? [Buffer.from("\n[…]\n")] : [];
    return new TextDecoder().decode(Buffer.concat([...this.#head, ...gap, ...this.#tail]));
  }
}
