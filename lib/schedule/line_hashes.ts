import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { encodingOf, readBytes, stat } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { isInside } from "../system/paths.ts";
import type { Sighting } from "./scan.ts";

/** Notes what each finding's line says now, spacing aside, so that it is known again wherever it moves. */
export function addLineHashes(sightings: readonly Sighting[], root: string): void {
  const placed = sightings.filter(({ path, line }) => path && line);
  for (const [path, inFile] of Map.groupBy(placed, ({ path }) => resolve(root, path!))) {
    const lines = isInside(root, path) ? linesOf(path) : [];
    for (const [line, onLine] of Map.groupBy(inFile, ({ line }) => line!)) {
      const text = lines[line - 1]?.replace(/\s+/g, "");
      const lineHash = text ? shortHash(text) : undefined;
      for (const sighting of onLine) sighting.lineHash = lineHash;
    }
  }
}

function linesOf(path: string): string[] {
  if (!stat(path)?.isFile) return [];
  try {
    const bytes = readBytes(path, LIMITS.markdownBytes);
    return new TextDecoder(encodingOf(bytes)).decode(bytes).split(/\r\n?|\n/);
  } catch (error) {
    // Findings in a huge or unreadable file still have their messages to go by.
    if (error instanceof InputError) return [];
    throw error;
  }
}
