import { dirname, join } from "node:path";
import type { Ignore } from "npm:ignore@7.0.18";
import { exists, isSpecial, listFolder, readText, stat } from "./files.ts";
import { relativePath } from "./paths.ts";
import { findUp } from "./places.ts";

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

async function ignoreFileIn(folder: string): Promise<IgnoreFile[]> {
  const path = join(folder, ".gitignore");
  if (!stat(path)?.isFile) return [];
  const { default: ignore } = await import("npm:ignore@7.0.18");
  return [{ folder, rules: ignore({ ignorecase: false }).add(readText(path)) }];
}

/** The ignore files above a folder, up to the top of its repository, outermost first. */
async function inherited(folder: string): Promise<IgnoreFile[]> {
  if (exists(join(folder, ".git")) || !findUp(folder, [".git"])) return [];
  return [...await inherited(dirname(folder)), ...await ignoreFileIn(dirname(folder))];
}

function isIgnored(path: string, isFolder: boolean, ignoreFiles: IgnoreFile[]): boolean {
  for (const { folder, rules } of ignoreFiles.toReversed()) {
    const { ignored, unignored } = rules.test(relativePath(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * The files below a folder that `wanted` picks by name, sorted, less what git ignores and installed
 * packages. Pipes and devices are left out, and links to folders are not followed. If `start` itself is ignored,
 * it is read all the same, since it was asked for.
 */
export async function walk(
  start: string,
  wanted: (name: string) => boolean,
  deepest = Infinity,
): Promise<string[]> {
  const files: string[] = [];
  const visit = async (folder: string, outer: IgnoreFile[], depth: number): Promise<void> => {
    const ignoreFiles = [...outer, ...await ignoreFileIn(folder)];
    for (const { name, isDirectory, isFile } of listFolder(folder)) {
      const path = join(folder, name);
      const matters = isDirectory ? depth < deepest && name !== ".git" && name !== "node_modules" : wanted(name);
      if (!matters || isIgnored(path, isDirectory, ignoreFiles)) continue;
      if (isDirectory) await visit(path, ignoreFiles, depth + 1);
      else if (isFile || !isSpecial(path)) files.push(path);
    }
  };
  const above = await inherited(start);
  await visit(start, isIgnored(start, true, above) ? [] : above, 1);
  return files;
}
