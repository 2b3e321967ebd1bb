import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { decodeLeniently, readBytes, stat } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { isInside } from "../system/paths.ts";
import type { Sighting } from "./scan.ts";

const MOST_WORDS = 24;
const LONGEST_LINE = 2000;
/** So few digits that a word cannot be guessed from them. */
const WORD_DIGITS = 3;
const MOST_BLANK_LINES = 4;

/** Notes what each finding's line says now, spacing aside, so that it is known again wherever it moves. */
export function addLineHashes(sightings: readonly Sighting[], root: string): void {
  const placed = sightings.flatMap((one) => one.inFormat1 ? [one, one.inFormat1] : one)
    .filter(({ path, line }) => path && line);
  for (const [path, inFile] of Map.groupBy(placed, ({ path }) => resolve(root, path!))) {
    const lines = isInside(root, path) ? linesOf(path) : [];
    for (const [line, onLine] of Map.groupBy(inFile, ({ line }) => line!)) {
      const text = lines[line - 1] ?? "";
      const lineHash = hashText(text);
      if (!lineHash) continue;
      const hashes = { lineHash, contextHash: hashContext(lines, line - 1), wordHashes: hashWords(text) };
      for (const sighting of onLine) Object.assign(sighting, hashes);
    }
  }
}

/** Nothing for a text that is only spacing. */
export function hashText(text: string): string | undefined {
  const dense = text.replace(/\s+/g, "");
  return dense ? shortHash(dense) : undefined;
}

function hashContext(lines: readonly string[], at: number): string | undefined {
  const hasText = (line: string): boolean => /\S/.test(line);
  const above = lines.slice(Math.max(0, at - 1 - MOST_BLANK_LINES), at).findLast(hasText) ?? "";
  const below = lines.slice(at + 1, at + 2 + MOST_BLANK_LINES).find(hasText) ?? "";
  return hashText(`${above.slice(0, LONGEST_LINE)}\0${below.slice(0, LONGEST_LINE)}`);
}

export function hashWords(text: string): string {
  const words = new Set(text.slice(0, LONGEST_LINE).match(/[\p{L}\p{N}_]+/gu));
  return [...words].slice(0, MOST_WORDS).map((word) => digest(word)).join(" ");
}

/** FNV-1a. A report may have a million words, and a rare collision does no harm. */
function digest(word: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return ((hash ^ hash >>> 16) >>> 0).toString(16).padStart(8, "0").slice(-WORD_DIGITS);
}

/** Whether more than half of the words of each line are in the other. */
export function sharesMostWords({ wordHashes: one }: Sighting, { wordHashes: other }: Sighting): boolean {
  if (!one || !other) return false;
  const [words, others] = [one.split(" "), other.split(" ")];
  return 2 * words.filter((word) => others.includes(word)).length > Math.max(words.length, others.length);
}

function linesOf(path: string): string[] {
  if (!stat(path)?.isFile) return [];
  try {
    return decodeLeniently(readBytes(path, LIMITS.markdownBytes)).split(/\r\n?|\n/);
  } catch (error) {
    // Findings in a huge or unreadable file still have their messages to go by.
    if (error instanceof InputError) return [];
    throw error;
  }
}
