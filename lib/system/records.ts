import { Buffer } from "node:buffer";
import { InputError, messageOf } from "../errors.ts";
import { LIMITS, megabytes } from "../limits.ts";
import { checkNesting } from "../validate.ts";
import { attempt, decodeText, encodeText, encodingOf, exists, readBytes, writeAll } from "./files.ts";
import { withLock } from "./lock.ts";
import { displayPath } from "./paths.ts";

/** One line of a JSONL file, parsed and not yet validated. */
export interface Row {
  value: Record<string, unknown>;
  /** `path:line`. */
  location: string;
}

export interface Records {
  rows: Row[];
  /** A last line that a killed writer left unfinished. */
  torn?: { text: string; location: string };
}

function checkSize(line: string, location: string): void {
  if (line.length * 3 <= LIMITS.recordBytes || Buffer.byteLength(line) <= LIMITS.recordBytes) return;
  throw new InputError(
    `${location}: the record is larger than the limit of ${megabytes(LIMITS.recordBytes)}`,
  );
}

/** Spares nearly every row the count of its depth. */
const MANY_BRACKETS = new RegExp(`^(?:[^[{]*[[{]){${LIMITS.nesting + 1}}`);

const ONE_A_LINE = "Write one whole JSON object a line";

const CONFLICT_MARKER = /^([<=>|])\1{6}( |$)/;

function notJson(line: string, location: string, error: unknown): InputError {
  if (CONFLICT_MARKER.test(line)) {
    return new InputError(
      `${location}: this is a conflict marker from git`,
      "Delete the lines with the markers, and keep the rows of both sides",
    );
  }
  // UTF-16 with no byte-order mark is valid UTF-8, with a NUL beside each letter.
  return line.includes("\0")
    ? new InputError(`${location}: this is not UTF-8 text`, "Save the file as UTF-8")
    : new InputError(`${location}: not valid JSON: ${messageOf(error)}`, ONE_A_LINE);
}

/** Parses JSONL text. `name` is the path that locations show. */
export function parseRecords(text: string, name: string): Records {
  const rows: Row[] = [];
  const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
  for (let index = 0; index < lines.length; index++) {
    const raw = lines[index]!;
    const line = raw.trim();
    if (!line) continue;
    const location = `${name}:${index + 1}`;
    checkSize(line, location);
    if (line.length > 2 * LIMITS.nesting && MANY_BRACKETS.test(line)) checkNesting(line, location);
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch (error) {
      if (index === lines.length - 1 && !CONFLICT_MARKER.test(line)) return { rows, torn: { text: raw, location } };
      throw notJson(line, location, error);
    }
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw new InputError(`${location}: a row has to be a JSON object`, ONE_A_LINE);
    }
    rows.push({ value: value as Record<string, unknown>, location });
  }
  return { rows };
}

/** Reads a JSONL file. A missing file has no rows. */
export function readRecords(path: string): Records {
  if (!exists(path)) return { rows: [] };
  return parseRecords(decodeText(readBytes(path), path, true), displayPath(path));
}

export function toJsonl(rows: readonly object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/**
 * Appends rows under the file's lock, and flushes them. `make` sees the rows that stand, so it can pick
 * the next id or refuse without a race. The file keeps its encoding.
 */
export function appendRecords<T extends object>(
  path: string,
  make: T[] | ((existing: Row[]) => T[]),
): Promise<T[]> {
  return withLock(path, (file) => {
    const bytes = readLocked(file, path);
    const text = decodeText(bytes, path, true);
    const { rows, torn } = parseRecords(text, displayPath(path));
    const added = Array.isArray(make) ? make : make(rows);
    if (added.length === 0) return added;
    for (const row of added) checkSize(JSON.stringify(row), displayPath(path));

    const encoding = encodingOf(bytes);
    const whole = text.slice(0, text.length - (torn?.text.length ?? 0));
    const mark = encoding !== "utf-8" || bytes[0] === 0xef ? "\ufeff" : "";
    const end = encodeText(mark + whole, encoding).length;
    const lineEnd = whole === "" || /[\r\n]$/.test(whole) ? "" : "\n";
    const addition = encodeText(lineEnd + toJsonl(added), encoding);
    attempt("write", path, () => {
      if (end + addition.length > LIMITS.recordFileBytes) {
        throw new Error(`it would be larger than the limit of ${megabytes(LIMITS.recordFileBytes)}`);
      }
      if (torn) Deno.writeTextFileSync(`${path}.torn`, `${torn.text}\n`, { append: true });
      writeFrom(file, end, addition);
    });
    return added;
  });
}

// Windows lets only the locking handle read a locked file.
function readLocked(file: Deno.FsFile, path: string): Uint8Array {
  if (Deno.build.os !== "windows") return readBytes(path);
  const bytes = new Uint8Array(file.statSync().size);
  for (let read = 0; read < bytes.length;) read += file.readSync(bytes.subarray(read)) ?? bytes.length;
  return bytes;
}

function writeFrom(file: Deno.FsFile, offset: number, bytes: Uint8Array): void {
  file.truncateSync(offset);
  file.seekSync(offset, Deno.SeekMode.Start);
  try {
    writeAll(file, bytes);
    file.syncDataSync();
  } catch (error) {
    file.truncateSync(offset);
    throw error;
  }
}
