import { createHash } from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Twelve hex digits: short enough to read out, for seals and folder names. */
export function shortHash(content: string): string {
  return sha256(content).slice(0, 12);
}
