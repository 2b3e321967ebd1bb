// Reads from git the instruction files and capsules that differ between two versions of a project.
import { join, posix } from "node:path";
import { InputError } from "../../errors.ts";
import { parseJsonc } from "../../jsonc.ts";
import { LIMITS, megabytes } from "../../limits.ts";
import { decodeDocument, readDocument } from "../../requirements/documents.ts";
import { stat } from "../../system/files.ts";
import { git, gitBytes, splitNul } from "../../system/git.ts";
import { isCapsule } from "../find.ts";
import { isMarkdownPath, ProjectLayout } from "../instruction_files.ts";
import type { FileEdit, InstructionEdits } from "./file_edit.ts";

/** One version of a project's files. */
export interface ProjectVersion {
  paths: ReadonlySet<string>;
  read(path: string): Promise<string>;
}

/** A path before and after. One of them is missing for a file that is new or deleted. */
export interface PathChange {
  from?: string;
  to?: string;
}

const mayMatter = (path: string): boolean =>
  isMarkdownPath(path) || isCapsule(posix.basename(path)) || /\.\w+rules$/.test(path);

/** A commit or a tree. A link is left out, since the file that it names is compared itself. */
export async function committedVersion(root: string, tree: string): Promise<ProjectVersion> {
  const entries = splitNul(await git(["ls-tree", "-r", "-z", "--full-tree", tree], { cwd: root }));
  const blobs = new Map(entries.flatMap((entry) => {
    const [, id, path] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
    return id ? [[path!, id] as const] : [];
  }));
  return {
    paths: new Set(blobs.keys()),
    async read(path) {
      const bytes = await gitBytes(["cat-file", "blob", blobs.get(path)!], { cwd: root });
      if (bytes.length <= LIMITS.markdownBytes) return decodeDocument(bytes, path);
      throw new InputError(`Cannot read the old "${path}": it is larger than ${megabytes(LIMITS.markdownBytes)}`);
    },
  };
}

/** The files as they are now, and those that may differ from a commit. Git's index is only read. */
export async function workingVersion(
  root: string,
  base: string,
): Promise<{ version: ProjectVersion; changes: PathChange[] }> {
  const list = async (...args: string[]): Promise<string[]> => splitNul(await git(args, { cwd: root }));
  const [tracked, untracked, fields] = await Promise.all([
    list("ls-files", "-z"),
    list("ls-files", "-z", "--others", "--exclude-standard"),
    list("diff-index", "-z", "--name-status", "-M", "--ignore-submodules", base, "--"),
  ]);
  const changes: PathChange[] = untracked.map((to) => ({ from: to, to }));
  for (let at = 0; at < fields.length;) {
    const [status, from] = [fields[at++]!, fields[at++]!];
    changes.push({ from, to: status.startsWith("R") ? fields[at++] : from });
  }
  const changed = new Set(changes.flatMap(({ to }) => to!));
  const paths = new Set(
    [...tracked, ...untracked].filter((path) => !changed.has(path) || stat(join(root, path))?.isFile),
  );
  return { version: { paths, read: (path) => Promise.resolve(readDocument(join(root, path))) }, changes };
}

/** The documents that the old version's capsules guard, wherever they lie. */
async function runtimesIn(version: ProjectVersion): Promise<Set<string>> {
  const runtimes = new Set<string>();
  for (const path of version.paths) {
    if (!isCapsule(posix.basename(path))) continue;
    try {
      const { runtime } =
        (parseJsonc(await version.read(path), path).value as { files?: Record<string, unknown> })?.files ?? {};
      if (typeof runtime === "string") runtimes.add(posix.resolve("/", posix.dirname(path), runtime).slice(1));
    } catch (error) {
      // A capsule that could not be read guarded nothing.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return runtimes;
}

/** A rule can move to a page of the same skill, to a file that the document names, or with a file that is renamed. */
function grouped(edits: FileEdit[], others: FileEdit[], layout: ProjectLayout): FileEdit[][] {
  const groups = [...Map.groupBy(edits, ({ path }) => layout.skillOf(path) ?? path).values()];
  const isAll = (group: FileEdit[], side: "before" | "after"): boolean =>
    group.every((edit) => edit[side] === undefined);
  const added = edits.filter(({ before }) => before === undefined);
  return groups.filter((group) => !isAll(group, "before")).map((group) => {
    const isNamed = ({ path }: FileEdit): boolean =>
      !/(?:^|\/)skill\.md$/i.test(path) && group.some(({ after }) => after?.includes(posix.basename(path)));
    const receivers = isAll(group, "after") ? added : [...edits, ...others].filter(isNamed);
    const outside = receivers.filter((edit) => !group.includes(edit) && edit.after !== undefined);
    return [...group, ...outside.map(({ path, after }) => ({ path, oldPath: path, after }))];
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
    const [heir] = [...added].find(([other, has]) =>
      !taken.has(other) && lines.filter((line) =>
              has.has(line)
            ).length * 2 > lines.length
    ) ?? [];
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
  const read = (version: ProjectVersion, path?: string) =>
    path !== undefined && version.paths.has(path) ? version.read(path) : undefined;
  const layout = new ProjectLayout([...base.paths, ...head.paths]);
  const unique = new Map(changes.map(({ from, to }) => [(to ?? from)!, { from, to }]));
  const wanted = [...unique].filter(([path, { from = path }]) =>
    mayMatter(path) || mayMatter(from) || named.includes(path)
  );
  const runtimes = wanted.length > 0 ? await runtimesIn(base) : new Set();
  const isWithin = (path: string, place: string): boolean => place === "" || `${path}/`.startsWith(`${place}/`);
  const plainFolders = named.filter((place) =>
    ![...base.paths].some((path) => isWithin(path, place) && layout.isInstruction(path, () => ""))
  );
  const isInstruction = (path: string, text: string): boolean =>
    layout.isInstruction(path, () => text) || runtimes.has(path) || named.includes(path) ||
    isMarkdownPath(path) && plainFolders.some((place) => isWithin(path, place));

  const all: FileEdit[] = [];
  for (const [path, { from, to }] of wanted) {
    try {
      const [before, after] = [await read(base, from), await read(head, to)];
      if (before !== after) all.push({ path, oldPath: from ?? path, before, after });
    } catch (error) {
      // Other Markdown is read only in case a rule has moved there.
      if (!(error instanceof InputError) || isInstruction(path, "") || isCapsule(posix.basename(path))) throw error;
    }
  }
  const kinds = Map.groupBy(withRenames(all), ({ path, oldPath, before, after }) => {
    const isAsked = named.length === 0 || named.some((place) => isWithin(path, place) || isWithin(oldPath, place));
    if (isCapsule(posix.basename(oldPath))) return isAsked ? "capsule" : "none";
    return isAsked && isInstruction(oldPath, before ?? after!) ? "document" : "other";
  });
  return {
    documents: grouped(kinds.get("document") ?? [], kinds.get("other") ?? [], layout),
    capsules: kinds.get("capsule")?.filter(({ before }) => before !== undefined) ?? [],
  };
}
