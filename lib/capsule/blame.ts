import { dirname } from "node:path";
import { InputError } from "../errors.ts";
import { decodeDocument } from "../requirements/documents.ts";
import { realPath } from "../system/files.ts";
import { tryGit } from "../system/git.ts";
import { relativePath } from "../system/paths.ts";
import { findUp } from "../system/places.ts";
import { holds, judgeClause } from "./judge.ts";
import type { Clause } from "./load.ts";
import { type CheckedPage, parsePage } from "./page.ts";

export interface Blame {
  commit?: string;
  /** One line for a person. */
  note: string;
  /** The last version of the file in which the check held. */
  lastHeld?: CheckedPage;
}

interface FileCommit {
  commit: string;
  summary: string;
  /** The file's name before and after it. */
  from: string;
  to: string;
}

/** The commits that touched a file, newest first, through its renames. */
async function changesTo(path: string, cwd: string, flags: string[]): Promise<FileCommit[]> {
  const format = "--format=%x01%H %h %an, %as: %s";
  const args = [
    "--literal-pathspecs",
    "log",
    "--no-show-signature",
    "--follow",
    "--name-status",
    "-z",
    format,
    ...flags,
    "--",
    path,
  ];
  return (await tryGit(args, { cwd })).stdout.split("\x01").slice(1).flatMap((entry) => {
    const [header = "", _status, from, to] = entry.split("\0");
    const [commit = "", ...summary] = header.split(" ");
    return from ? [{ commit, summary: summary.join(" "), from, to: to || from }] : [];
  });
}

/** Finds where checks stopped holding, through renames and merges. Each version of a file is read from git once. */
export function blamer(): (clause: Clause, path: string) => Promise<Blame> {
  const versions = new Map<string, CheckedPage | undefined>();

  async function heldAt(clause: Clause, revision: string, path: string, cwd: string): Promise<CheckedPage | undefined> {
    const name = `${revision}:${path}`;
    if (!versions.has(cwd + name)) {
      const { exit, bytes } = await tryGit(["cat-file", "blob", name], { cwd });
      versions.set(cwd + name, exit === 0 ? readVersion(bytes, path) : undefined);
    }
    const page = versions.get(cwd + name);
    return holds(await judgeClause(clause, page)) ? page : undefined;
  }

  return async (clause, given) => {
    const file = realPath(given);
    const cwd = findUp(dirname(file), [".git"]);
    if (!cwd) return { note: "no history: the file is not in a git repository" };
    const path = relativePath(cwd, file);
    const committed = await heldAt(clause, "HEAD", path, cwd);
    if (committed) return { note: "broken by a change that is not committed yet", lastHeld: committed };
    // The second pass finds a promise that was lost in a merge itself.
    for (const flags of [[], ["--first-parent", "-m"]]) {
      for (const { commit, summary, from, to } of await changesTo(path, cwd, flags)) {
        if (await heldAt(clause, commit, to, cwd)) continue;
        const lastHeld = await heldAt(clause, `${commit}^`, from, cwd);
        if (lastHeld) return { commit, note: `broken by ${summary}`, lastHeld };
      }
    }
    return { note: "it held in no commit that this clone has" };
  };
}

/** A version that cannot be read kept no promise, and is no reason to stop. */
function readVersion(bytes: Uint8Array, path: string): CheckedPage | undefined {
  try {
    return parsePage(decodeDocument(bytes, path), path);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
