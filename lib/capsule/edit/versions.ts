// The two versions of a project that `--base` compares: a commit, and the files as they are now.
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { LIMITS, megabytes } from "../../limits.ts";
import { decodeDocument, readDocument } from "../../requirements/documents.ts";
import { realPath, stat } from "../../system/files.ts";
import { git, gitBytes, splitNul } from "../../system/git.ts";
import { isInside } from "../../system/paths.ts";

export interface ProjectVersion {
  paths: ReadonlySet<string>;
  /** Fetches some of its files at once. The function that it gives throws for one that cannot be read. */
  load(paths: string[]): Promise<(path: string) => string>;
}

/** A path before and after. It is the same on both sides unless git saw a rename, and need not exist on either. */
export interface PathChange {
  from: string;
  to: string;
}

/** A link is left out, since the file that it names is compared itself. */
export async function committedVersion(root: string, commit: string): Promise<ProjectVersion> {
  const entries = splitNul(await git(["ls-tree", "-r", "-z", "--full-tree", commit], { cwd: root }));
  const blobs = new Map(entries.flatMap((entry) => {
    const [, id, path] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
    return id ? [[path!, id] as const] : [];
  }));
  return {
    paths: new Set(blobs.keys()),
    async load(paths) {
      const stdin = paths.map((path) => `${blobs.get(path)}\n`).join("");
      const output = await gitBytes(["cat-file", "--batch=%(objectsize)"], { cwd: root, stdin });
      const contents = new Map<string, Uint8Array>();
      let at = 0;
      for (const path of paths) {
        const start = output.indexOf(0x0a, at) + 1;
        const size = Number(new TextDecoder().decode(output.subarray(at, start)));
        if (Number.isInteger(size)) contents.set(path, output.subarray(start, start + size));
        at = Number.isInteger(size) ? start + size + 1 : start;
      }
      return (path) => {
        const bytes = contents.get(path);
        if (bytes && bytes.length <= LIMITS.markdownBytes) return decodeDocument(bytes, path);
        throw bytes
          ? new InputError(`Cannot read the old "${path}": it is larger than ${megabytes(LIMITS.markdownBytes)}`)
          : new InputError(`Cannot read the old "${path}": this partial clone lacks it`, "Clone without --filter");
      };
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
  const changes = untracked.map((path): PathChange => ({ from: path, to: path }));
  for (let at = 0; at < fields.length;) {
    const [status, from] = [fields[at++]!, fields[at++]!];
    changes.push({ from, to: status.startsWith("R") ? fields[at++]! : from });
  }
  const changed = new Set(changes.map(({ to }) => to));
  // A link that leaves the repository would put someone else's text into the report.
  const isThere = (path: string) => stat(join(root, path))?.isFile && isInside(root, realPath(join(root, path)));
  const paths = new Set([...tracked, ...untracked].filter((path) => !changed.has(path) || isThere(path)));
  return { version: { paths, load: () => Promise.resolve((path) => readDocument(join(root, path))) }, changes };
}
