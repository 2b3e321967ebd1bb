// The documents that `--init` drafts for, and where each one's capsule goes.
import { basename, dirname, join, parse, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { readDocument } from "../requirements/documents.ts";
import { isMarkdownPath } from "../requirements/markdown_path.ts";
import { exists, stat } from "../system/files.ts";
import { relativePath } from "../system/paths.ts";
import { findRoot } from "../system/places.ts";
import { walkWithClaudeFolder } from "./find.ts";
import { isSkillFile, ProjectLayout } from "./instruction_files.ts";
import { selectCapsules } from "./select.ts";

/** The instruction files below a folder. */
async function instructionsBelow(
  folder: string,
): Promise<{ files: string[]; skillOf(file: string): string | undefined }> {
  const root = findRoot(folder);
  const isWanted = (name: string): boolean => isMarkdownPath(name) || name === "plugin.json";
  const all = await walkWithClaudeFolder(folder, isWanted);
  const fromRoot = (file: string): string => relativePath(root, file);
  const layout = new ProjectLayout(all.map(fromRoot));
  const files = all.filter((file) => layout.isInstruction(fromRoot(file), () => readDocument(file)));
  return { files, skillOf: (file) => layout.skillOf(fromRoot(file)) };
}

/** A document itself, or each skill, command, agent and instruction file below a folder. */
export async function documentsAt(given: string): Promise<string[]> {
  const path = resolve(given);
  if (!stat(path)?.isDirectory) return [path];
  const { files, skillOf } = await instructionsBelow(path);
  const documents = files.filter((file) => isSkillFile(basename(file)) || skillOf(file) === undefined);
  if (documents.length > 0) return documents;
  throw new InputError(
    `Found no skill, command, agent or instruction file below "${given}"`,
    "Name the document: lc verify --init DOCUMENT",
  );
}

/** A document as `runtime` and, for a skill, its reference pages by keys made from their paths. */
export async function filesOf(document: string): Promise<Map<string, string>> {
  const files = new Map([["runtime", document]]);
  if (!isSkillFile(basename(document))) return files;
  const below = await instructionsBelow(dirname(document));
  for (const file of below.files) {
    if (file === document || below.skillOf(file) !== below.skillOf(document)) continue;
    const { name } = parse(file);
    files.set(files.has(name) ? relativePath(dirname(document), file) : name, file);
  }
  return files;
}

/** A capsule that cannot be read, or whose runtime is gone, may be this document's own. */
async function guardsAnother(path: string, document: string): Promise<boolean> {
  const [capsule] = await selectCapsules([path]).catch(() => []);
  const runtime = capsule?.files.get("runtime");
  return runtime !== undefined && runtime !== document && exists(runtime);
}

/** `capsule.jsonc`, or `NAME.capsule.jsonc` in a folder where another document has that. */
export async function capsulePathOf(document: string): Promise<string> {
  const plain = join(dirname(document), "capsule.jsonc");
  const named = join(dirname(document), `${parse(document).name}.capsule.jsonc`);
  return exists(named) || await guardsAnother(plain, document) ? named : plain;
}
