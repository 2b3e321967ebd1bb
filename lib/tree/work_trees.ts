import { join, relative, resolve } from "node:path";
import { exists, readText, stat } from "../system/files.ts";
import { findUp } from "../system/places.ts";

function sharedGitFolder(top: string): string {
  const link = join(top, ".git");
  const own = stat(link)?.isFile ? resolve(top, readText(link).replace(/^gitdir:/, "").trim()) : link;
  const common = join(own, "commondir");
  return exists(common) ? resolve(own, readText(common).trim()) : own;
}

/** Where `cwd` is in another work tree of the repository that holds `folder`, the same folder in that tree. */
export function sameFolderFrom(cwd: string, folder: string): string {
  const [here, there] = [findUp(cwd, [".git"]), findUp(folder, [".git"])];
  if (!here || !there || here === there || sharedGitFolder(here) !== sharedGitFolder(there)) return folder;
  return join(here, relative(there, folder));
}
