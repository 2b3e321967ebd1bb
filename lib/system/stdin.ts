import { Buffer } from "node:buffer";
import { InputError } from "../errors.ts";
import { megabytes } from "../limits.ts";

/** All of standard input, refused as soon as it passes `limit` bytes. */
export async function readStdinBytes(limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const buffer = new Uint8Array(2 ** 16);
  for (let size = 0; size <= limit; size += chunks.at(-1)!.length) {
    // Setting up `Deno.stdin.readable` would cost each hook 2 ms.
    const length = await Deno.stdin.read(buffer);
    if (length === null) return Buffer.concat(chunks);
    chunks.push(buffer.slice(0, length));
  }
  throw new InputError(`Cannot read standard input: it is larger than the limit of ${megabytes(limit)}`);
}
