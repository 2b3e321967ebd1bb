import { Buffer } from "node:buffer";
import { InputError } from "../errors.ts";
import { megabytes } from "../limits.ts";

/** All of standard input, refused as soon as it passes `limit` bytes. */
export async function readStdinBytes(limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    size += chunk.length;
    if (size > limit) {
      throw new InputError(`Cannot read standard input: it is larger than the limit of ${megabytes(limit)}`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
