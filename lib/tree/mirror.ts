import { dirname, resolve, sep } from "node:path";
import { attempt, makeFolder, remove, stat } from "../system/files.ts";
import type { Relocation } from "./relocation.ts";

type Kind = Pick<Deno.DirEntry, "isFile" | "isDirectory" | "isSymlink">;

function kindAt(path: string): Kind | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/**
 * Makes `to` a copy of the file or folder `from`, and copies only what differs in size or time. It makes real
 * copies: through a hard link, a write in the scratch tree would reach the user's file.
 */
export function mirror(from: string, to: string, relocation: Relocation): void {
  const source = stat(from);
  if (!source) return;
  makeFolder(dirname(to));
  attempt("copy", from, () => copyEntry(from, to, source, kindAt(to), relocation));
}

/** On Windows a link to a folder needs a privilege. A junction does not, and takes a full path. */
function makeLink(original: string, target: string, path: string): void {
  if (Deno.build.os === "windows" && stat(original)?.isDirectory) {
    Deno.symlinkSync(resolve(dirname(path), target), path, { type: "junction" });
  } else Deno.symlinkSync(target, path, { type: "file" });
}

/** Points the link at `path` in the scratch tree, which came from `original`, away from the user's tree. Says whether it had to. */
export function relink(original: string, path: string, relocation: Relocation): boolean {
  if (!kindAt(path)?.isSymlink) return false;
  const old = Deno.readLinkSync(path);
  const target = relocation.link(original, old);
  if (target === old) return false;
  remove(path);
  makeLink(original, target, path);
  return true;
}

function copyEntry(
  from: string,
  to: string,
  source: Kind,
  old: Kind | undefined,
  relocation: Relocation,
): void {
  const sameKind = old?.isDirectory === source.isDirectory && old.isSymlink === source.isSymlink;
  if (old && !sameKind) remove(to);
  if (source.isDirectory) copyFolder(from, to, sameKind, relocation);
  else if (source.isFile) copyFile(from, to, sameKind, relocation);
  else if (source.isSymlink) {
    const target = relocation.link(from, Deno.readLinkSync(from));
    if (sameKind && Deno.readLinkSync(to) === target) return;
    remove(to);
    makeLink(from, target, to);
  }
}

function copyFolder(from: string, to: string, present: boolean, relocation: Relocation): void {
  const surplus = new Map<string, Kind>();
  if (present) { for (const entry of Deno.readDirSync(to)) surplus.set(entry.name, entry); }
  else Deno.mkdirSync(to);
  for (const entry of Deno.readDirSync(from)) {
    // A submodule's `.git` leads back into the user's repository.
    if (entry.name === ".git") continue;
    copyEntry(from + sep + entry.name, to + sep + entry.name, entry, surplus.get(entry.name), relocation);
    surplus.delete(entry.name);
  }
  for (const name of surplus.keys()) remove(to + sep + name);
}

function copyFile(from: string, to: string, present: boolean, relocation: Relocation): void {
  const { size, mode, mtime } = Deno.statSync(from);
  const rewritten = relocation.mayRewrite(from, size) ? relocation.rewrite(from) : undefined;
  if (present) {
    const copy = Deno.lstatSync(to);
    const sameSize = rewritten === undefined ? copy.size === size : Deno.readTextFileSync(to) === rewritten;
    if (sameSize && copy.mode === mode && copy.mtime?.getTime() === mtime?.getTime()) return;
    Deno.removeSync(to);
  }
  Deno.copyFileSync(from, to);
  if (rewritten !== undefined) Deno.writeTextFileSync(to, rewritten);
  // Last, so that a copy which was cut off never looks whole.
  if (mtime) Deno.utimeSync(to, mtime, mtime);
}
