import { resolve } from "node:path";
import { MarkdownError } from "../../extract/markdown/document.ts";
import { InputError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { decodeText, readBytes, stat } from "../system/files.ts";
import { displayPath, relativePath } from "../system/paths.ts";
import { walk } from "../system/walk.ts";
import { isMarkdownPath } from "./markdown_path.ts";

export const STDIN = "-";

async function expandGlob(pattern: string): Promise<string[]> {
  const { picomatch } = await import("../glob.ts");
  const { base, glob } = picomatch.scan(pattern);
  const folder = resolve(base);
  const matches = picomatch(glob, { dot: true });
  // `docs/**` means the documents there; `docs/*.txt` means what it says.
  const wanted = glob.endsWith("*") ? isMarkdownPath : () => true;
  const files = await walk(folder, wanted, glob.includes("**") ? Infinity : glob.split("/").length);
  return files.filter((path) => matches(relativePath(folder, path)));
}

async function expand(path: string): Promise<string[]> {
  if (path === STDIN) return [STDIN];
  const info = stat(path);
  if (info) return info.isDirectory ? await walk(resolve(path), isMarkdownPath) : [resolve(path)];
  if (!/[*?[{]/.test(path)) throw new InputError(`Cannot read "${path}": there is no such file or folder`);
  const files = await expandGlob(path);
  if (files.length === 0) throw new InputError(`Cannot read "${path}": no file matches it`);
  return files;
}

/** The documents that files, folders and globs name, each once, as full paths; `-` stays as it is. */
export async function findDocuments(paths: readonly string[]): Promise<string[]> {
  const found: string[][] = [];
  for (const path of paths) found.push(await expand(path));
  return [...new Set(found.flat())];
}

/** Bytes as the text of a document. */
export function decodeDocument(bytes: Uint8Array, path: string): string {
  const text = decodeText(bytes, path);
  if (!text.includes("\0")) return text;
  throw new InputError(
    `Cannot read "${displayPath(path)}": it is binary, not UTF-8 text`,
    "Save it as UTF-8",
  );
}

export function readDocument(path: string): string {
  return decodeDocument(readBytes(path, LIMITS.markdownBytes), path);
}

/** Runs a parse, and reports Markdown that cannot be read as `path:line`. */
export function parsing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof MarkdownError ? new InputError(`${path}:${error.line}: ${error.message}`) : error;
  }
}
