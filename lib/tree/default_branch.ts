import { git, tryGit } from "../system/git.ts";
import { commitOf, type Repository } from "./repository.ts";

/** A branch that work is merged into. */
export interface TargetBranch {
  branch: string;
  /** The remote's copy, or else the local one. */
  ref: string;
  /** Such as `origin/main`. */
  name: string;
  isRemote: boolean;
  /** The local branch of its name is checked out. */
  isCheckedOut: boolean;
}

async function symbolicRef({ top }: Repository, ref: string): Promise<string | undefined> {
  const { exit, stdout } = await tryGit(["symbolic-ref", "-q", ref], { cwd: top });
  return exit === 0 ? stdout.trim() : undefined;
}

export async function mainRemote({ top }: Repository): Promise<string | undefined> {
  const remotes = (await git(["remote"], { cwd: top })).split("\n").filter(Boolean);
  return remotes.includes("origin") ? "origin" : remotes[0];
}

/** The branch of that name, or the remote's default branch, else `main` or `master`. The remote's copy comes first. */
export async function findTargetBranch(repository: Repository, name?: string): Promise<TargetBranch | undefined> {
  if (!repository.git) return undefined;
  const [remote, current] = await Promise.all([mainRemote(repository), symbolicRef(repository, "HEAD")]);
  const folder = `refs/remotes/${remote}/`;
  const declared = remote && !name ? (await symbolicRef(repository, `${folder}HEAD`))?.slice(folder.length) : undefined;
  for (const branch of name ? [name] : [...declared ? [declared] : [], "main", "master"]) {
    const local = `refs/heads/${branch}`;
    for (const ref of remote ? [folder + branch, local] : [local]) {
      if (!await commitOf(repository, ref)) continue;
      return {
        branch,
        ref,
        name: ref.replace(/^refs\/\w+\//, ""),
        isRemote: ref !== local,
        isCheckedOut: current === local,
      };
    }
  }
}
