// The instruction files and capsules that differ between two versions of a project.
import { posix } from "node:path";
import { InputError } from "../../errors.ts";
import { parseJsonc } from "../../jsonc.ts";
import { isMarkdownPath } from "../../requirements/markdown_path.ts";
import { isCapsulePath, isSkillFile, mayInstruct, ProjectLayout } from "../instruction_files.ts";
import { type FileEdit, fileNamedBy, type InstructionEdits } from "./file_edit.ts";
import type { PathChange, ProjectVersion } from "./versions.ts";

/** The documents that some capsules guard, wherever they lie. */
function runtimesOf(capsules: string[], read: (path: string) => string): Set<string> {
  return new Set(capsules.flatMap((path) => {
    try {
      const runtime = Object(parseJsonc(read(path), path).value).files?.runtime;
      return typeof runtime === "string" ? fileNamedBy(path, runtime) : [];
    } catch (error) {
      // A capsule that could not be read guarded nothing.
      if (error instanceof InputError) return [];
      throw error;
    }
  }));
}

/** A rule can move to a page of the same skill, to a file that the document names, or with a file that is renamed. */
function grouped(edits: FileEdit[], others: FileEdit[], layout: ProjectLayout): FileEdit[][] {
  const groups = [...Map.groupBy(edits, ({ path }) => layout.skillOf(path) ?? path).values()];
  const isAll = (group: FileEdit[], side: "before" | "after"): boolean =>
    group.every((edit) => edit[side] === undefined);
  const added = edits.filter(({ before }) => before === undefined);
  return groups.filter((group) => !isAll(group, "before")).map((group) => {
    const isNamed = ({ path }: FileEdit): boolean =>
      !isSkillFile(path) && group.some(({ after }) => after?.includes(posix.basename(path)));
    const receivers = isAll(group, "after") ? added : [...edits, ...others].filter(isNamed);
    const outside = receivers.filter((edit) => !group.includes(edit) && edit.after !== undefined);
    return [...group, ...outside.map(({ path, after }) => ({ path, oldPath: path, after, onlyReceives: true }))];
  });
}

/** Pairs each deleted file with a new one that has most of its lines: git sees no rename until both are staged. */
function withRenames(edits: FileEdit[]): FileEdit[] {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim()).filter(Boolean);
  const added = new Map(
    edits.filter(({ before }) => before === undefined).map((edit) => [edit, new Set(linesOf(edit.after!))]),
  );
  const taken = new Set<FileEdit>();
  const paired = edits.map((edit) => {
    if (edit.after !== undefined) return edit;
    const lines = linesOf(edit.before!);
    const hasMost = (has: Set<string>): boolean => lines.filter((line) => has.has(line)).length * 2 > lines.length;
    const [heir] = [...added].find(([other, has]) => !taken.has(other) && hasMost(has)) ?? [];
    return heir && taken.add(heir) ? { ...edit, path: heir.path, after: heir.after } : edit;
  });
  return paired.filter((edit) => !taken.has(edit));
}

/**
 * The edits to skills, commands, agents, instruction files and capsules. `named` narrows them to some files and
 * folders. A named file counts whatever its kind, and so does the Markdown in a named folder that has no other.
 */
export async function readEdits(
  base: ProjectVersion,
  head: ProjectVersion,
  changes: PathChange[],
  named: readonly string[] = [],
): Promise<InstructionEdits> {
  const layout = new ProjectLayout([...base.paths, ...head.paths]);
  const wanted = [...new Map(changes.map((change) => [change.to, change])).values()]
    .filter(({ from, to }) => [from, to].some((path) => mayInstruct(path) || named.includes(path)));
  const capsules = [...base.paths].filter(isCapsulePath);
  const [readOld, readNew] = await Promise.all([
    base.load([...capsules, ...wanted.map(({ from }) => from).filter((path) => base.paths.has(path))]),
    head.load(wanted.map(({ to }) => to).filter((path) => head.paths.has(path))),
  ]);
  const runtimes = runtimesOf(capsules, readOld);
  const isWithin = (path: string, place: string): boolean => place === "" || `${path}/`.startsWith(`${place}/`);
  const plainFolders = named.filter((place) =>
    ![...base.paths].some((path) => isWithin(path, place) && layout.isInstruction(path, () => ""))
  );
  const isInstruction = (path: string, text: string): boolean =>
    layout.isInstruction(path, () => text) || runtimes.has(path) || named.includes(path) ||
    isMarkdownPath(path) && plainFolders.some((place) => isWithin(path, place));

  const all: FileEdit[] = [];
  for (const { from: oldPath, to: path } of wanted) {
    try {
      const before = base.paths.has(oldPath) ? readOld(oldPath) : undefined;
      const after = head.paths.has(path) ? readNew(path) : undefined;
      if (before !== after || before !== undefined && path !== oldPath) all.push({ path, oldPath, before, after });
    } catch (error) {
      // Other Markdown is read only in case a rule has moved there.
      if (!(error instanceof InputError) || isInstruction(path, "") || isCapsulePath(path)) throw error;
    }
  }
  const kinds = Map.groupBy(withRenames(all), ({ path, oldPath, before, after }) => {
    const isAsked = named.length === 0 || named.some((place) => isWithin(path, place) || isWithin(oldPath, place));
    if (isCapsulePath(oldPath)) return isAsked ? "capsule" : "none";
    return isAsked && [oldPath, path].some((each) => isInstruction(each, before ?? after ?? "")) ? "document" : "other";
  });
  return {
    documents: grouped(kinds.get("document") ?? [], kinds.get("other") ?? [], layout),
    capsules: kinds.get("capsule")?.filter(({ before }) => before !== undefined) ?? [],
  };
}
