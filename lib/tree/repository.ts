import { resolve } from "node:path";
import { git, tryGit } from "../system/git.ts";
import { findUp } from "../system/places.ts";

/** The user's checkout. `lc` only ever reads it. */
export interface Repository {
  /** The top of the work tree; outside git, the root. */
  top: string;
  /** The root as seen from the top: empty, or a path that ends in a slash. */
  prefix: string;
  objectFormat: string;
  /** Undefined outside git. */
  git?: { objects: string; index: string; shallow: string };
}

export async function openRepository(root: string): Promise<Repository> {
  const outside = { top: root, prefix: "", objectFormat: "sha1" };
  if (!findUp(root, [".git"])) return outside;
  const paths = ["objects", "index", "shallow"].flatMap((name) => ["--git-path", name]);
  const facts = await git(
    ["rev-parse", "--show-toplevel", "--show-prefix", "--show-object-format", ...paths],
    { cwd: root },
  );
  const [top = "", prefix = "", format = "", ...found] = facts.split("\n");
  // A git that knows only SHA-1 prints the flag back.
  const objectFormat = format.startsWith("-") ? "sha1" : format;
  const [objects = "", index = "", shallow = ""] = found.map((path) => resolve(root, path));
  // A folder that the repository around it ignores is no part of that repository.
  if (prefix && (await tryGit(["check-ignore", "-q", prefix], { cwd: top })).exit === 0) return outside;
  return { top: resolve(top), prefix, objectFormat, git: { objects, index, shallow } };
}

/** The commit that `revision` names, or undefined where there is none, as in a repository with no commit yet. */
export async function commitOf(
  { top, git: inGit }: Repository,
  revision: string,
): Promise<string | undefined> {
  // `--end-of-options` would need git 2.30.
  if (!inGit || revision.startsWith("-")) return undefined;
  const { exit, stdout } = await tryGit(["rev-parse", "-q", "--verify", `${revision}^{commit}`], { cwd: top });
  return exit === 0 ? stdout.trim() : undefined;
}

/** The best common ancestor of `commit` and a merge of `others`, where they share any history. */
export async function mergeBase({ top }: Repository, commit: string, ...others: string[]): Promise<string | undefined> {
  const { exit, stdout } = await tryGit(["merge-base", commit, ...others], { cwd: top });
  return exit === 0 ? stdout.trim() : undefined;
}
