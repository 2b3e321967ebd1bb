import { Buffer } from "node:buffer";
import { basename, dirname, join, resolve } from "node:path";
import { getBOMEncoding } from "npm:@exodus/bytes@1.16.0/encoding-lite.js";
import { ExpectedError, InputError, messageOf } from "../errors.ts";
import { LIMITS, megabytes } from "../limits.ts";
import { displayPath } from "./paths.ts";

/** Turns a failure of the file system into an error that names the action and the path. */
function fileError(action: string, path: string, error: unknown): ExpectedError {
  if (error instanceof ExpectedError) return error;
  const cause = messageOf(error).replace(/ \(os error \d+\).*/s, "");
  return new InputError(`Cannot ${action} "${displayPath(path)}": ${cause}`);
}

/** Runs `work`, and reports its failure as `fileError` does. */
export function attempt<T>(action: string, path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError(action, path, error);
  }
}

/** What is at `path`, following links, or undefined where nothing can be reached. */
export function stat(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

export function exists(path: string): boolean {
  return stat(path) !== undefined;
}

/** Whether it is a pipe, a socket or a device. Reading one may never end, and a sandbox hides files behind them. */
export function isSpecial(path: string): boolean {
  const info = stat(path);
  return info !== undefined && !info.isFile && !info.isDirectory;
}

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** Asks by trying, since a sandbox does not show in a file's mode. Nothing is changed. */
export function canOpen(path: string, access: "read" | "write"): boolean {
  return succeeds(() => Deno.openSync(path, { [access]: true }).close());
}

/** Whether files can be made in a folder, which need not exist yet. */
export function canWriteIn(folder: string): boolean {
  if (!exists(folder) && dirname(folder) !== folder) return canWriteIn(dirname(folder));
  return succeeds(() => Deno.removeSync(Deno.makeTempFileSync({ dir: folder, prefix: ".lc-" })));
}

/** The absolute path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  if (exists(full) || dirname(full) === full) return attempt("open", path, () => Deno.realPathSync(full));
  return join(realPath(dirname(full)), basename(full));
}

/** The entries of a folder by name; none where there is no such folder. */
export function listFolder(path: string): Deno.DirEntry[] {
  if (!stat(path)?.isDirectory) return [];
  return attempt("list", path, () => [...Deno.readDirSync(path)]).sort((a, b) => a.name < b.name ? -1 : 1);
}

export function readBytes(path: string, limit: number = LIMITS.recordFileBytes): Uint8Array {
  return attempt("read", path, () => {
    const { size, isFile } = Deno.statSync(path);
    const bytes = size > limit ? undefined : isFile ? Deno.readFileSync(path) : readPipe(path, limit);
    if (!bytes) throw new Error(`it is larger than the limit of ${megabytes(limit)}`);
    return bytes;
  });
}

/** A pipe or a device has no size to ask for, and may have no end. */
function readPipe(path: string, limit: number): Uint8Array | undefined {
  const file = Deno.openSync(path);
  try {
    const chunks: Uint8Array[] = [];
    const buffer = new Uint8Array(2 ** 16);
    for (let size = 0; size <= limit; size += chunks.at(-1)!.length) {
      const length = file.readSync(buffer);
      if (length === null) return Buffer.concat(chunks);
      chunks.push(buffer.slice(0, length));
    }
  } finally {
    file.close();
  }
}

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export function encodingOf(bytes: Uint8Array): Encoding {
  return getBOMEncoding(bytes) ?? "utf-8";
}

/** Bytes as text. With `mayBeCut`, half a character at the very end is dropped. */
export function decodeText(bytes: Uint8Array, path: string, mayBeCut = false): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream: mayBeCut });
  } catch {
    throw new InputError(`Cannot read "${displayPath(path)}": it is not UTF-8 text`, "Save it as UTF-8");
  }
}

/** For text that is only searched or quoted, where a stray byte is no reason to stop. */
export function decodeLeniently(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

export function encodeText(text: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

export function readText(path: string, limit?: number): string {
  return decodeText(readBytes(path, limit), path);
}

export function writeAll(file: { writeSync(bytes: Uint8Array): number }, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

export function makeFolder(path: string): void {
  attempt("create", path, () => Deno.mkdirSync(path, { recursive: true }));
}

/** Makes a folder and all folders below it writable. Links are not followed. */
function unlockFolders(path: string): void {
  if (!Deno.lstatSync(path).isDirectory) return;
  if (Deno.build.os !== "windows") Deno.chmodSync(path, 0o700);
  for (const { name, isDirectory } of [...Deno.readDirSync(path)]) if (isDirectory) unlockFolders(join(path, name));
}

/** Removes a file or a folder with all in it, also read-only folders such as Go's module cache. A missing one is fine. */
export function remove(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    if (!(error instanceof Deno.errors.PermissionDenied)) throw fileError("remove", path, error);
    attempt("remove", path, () => {
      unlockFolders(path);
      Deno.removeSync(path, { recursive: true });
    });
  }
}

/** Removes what killed runs left in `folder`: the entries that start with `prefix` and are over an hour old. */
export function removeLeftovers(folder: string, prefix = ""): void {
  const anHourAgo = Date.now() - 60 * 60 * 1000;
  for (const { name } of listFolder(folder).filter(({ name }) => name.startsWith(prefix))) {
    if ((stat(join(folder, name))?.mtime?.getTime() ?? Infinity) < anHourAgo) remove(join(folder, name));
  }
}

/** Replaces a file whole or not at all. A link is followed, and the file's mode is kept. */
export function writeAtomic(path: string, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const old = stat(path);
  // Renaming onto /dev/null or /dev/stdout would replace the device.
  if (old && !old.isFile) return attempt("write", path, () => Deno.writeFileSync(path, bytes));
  const target = old ? Deno.realPathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target)}.${Deno.pid}.tmp`);
  makeFolder(dirname(target));
  try {
    const file = Deno.openSync(draft, {
      write: true,
      create: true,
      truncate: true,
      mode: old?.mode ?? 0o666,
    });
    try {
      writeAll(file, bytes);
      file.syncDataSync();
    } finally {
      file.close();
    }
    Deno.renameSync(draft, target);
  } catch (error) {
    if (exists(draft)) remove(draft);
    throw fileError("write", path, error);
  }
}

/**
 * Replaces a file of the user's that one `lc` writes at a time, such as a plan. The drafts that killed runs left
 * beside it are removed, since they would look like work.
 */
export function writeUsersFile(path: string, content: string | Uint8Array): void {
  const target = realPath(path);
  for (const { name } of listFolder(dirname(target))) {
    if (/^\.(.*)\.\d+\.tmp$/s.exec(name)?.[1] === basename(target)) remove(join(dirname(target), name));
  }
  writeAtomic(path, content);
}

/** Adds to a file such as `.gitattributes` the lines that it lacks. */
export function ensureLines(path: string, wanted: readonly string[]): void {
  const text = exists(path) ? readText(path) : "";
  const present = new Set(text.split("\n").map((line) => line.trim()));
  const lacking = wanted.filter((line) => !present.has(line));
  if (lacking.length > 0) writeAtomic(path, `${text.replace(/(?<=[^\n])$/, "\n")}${lacking.join("\n")}\n`);
}
