import { dirname, join, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { stat } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { findRoot } from "../system/places.ts";
import { walk } from "../system/walk.ts";
import { isCapsulePath } from "./instruction_files.ts";

/** What a leading `/` in a capsule stands for. */
export function projectRoot(start?: string): string {
  return resolve(Deno.env.get("CLAUDE_PROJECT_DIR") || findRoot(start));
}

/** As `walk`, but `.claude/` is searched even where git ignores it, as it often does. */
export async function walkWithClaudeFolder(folder: string, wanted: (name: string) => boolean): Promise<string[]> {
  return [...new Set([...await walk(folder, wanted), ...await walk(join(folder, ".claude"), wanted)])].sort();
}

/** The capsules below a folder, as sorted full paths. */
export function findCapsules(root: string): Promise<string[]> {
  return walkWithClaudeFolder(resolve(root), isCapsulePath);
}

/** The capsules that a path names: itself, those below a folder, or those beside a document. */
export async function capsulesAt(path: string): Promise<string[]> {
  const full = resolve(path);
  const info = stat(full);
  if (!info) throw new InputError(`Cannot read "${path}": there is no such file or folder`);
  if (info.isFile && /\.jsonc?$/.test(full)) return [full];
  const found = info.isDirectory ? await findCapsules(full) : await walk(dirname(full), isCapsulePath, 1);
  if (found.length > 0) return found;
  throw new InputError(
    `Found no capsule.jsonc ${info.isDirectory ? "below" : "beside"} "${displayPath(full)}"`,
    "lc verify --init DOCUMENT drafts one",
  );
}
