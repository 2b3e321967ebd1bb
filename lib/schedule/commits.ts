import { resolve } from "node:path";
import { exists } from "../system/files.ts";
import { splitNul, tryGit } from "../system/git.ts";
import { findUp } from "../system/places.ts";
import { findProgram } from "../system/programs.ts";
import type { PairOptions } from "./pair.ts";

/** What git prints, or nothing where there is no git, repository or such commit. */
async function ask(root: string, args: string[]): Promise<string> {
  if (!findUp(root, [".git"]) || !findProgram("git")) return "";
  const { exit, stdout } = await tryGit(args, { cwd: root });
  return exit === 0 ? stdout : "";
}

export async function headCommit(root: string): Promise<string | undefined> {
  return (await ask(root, ["rev-parse", "--verify", "HEAD"])).trim() || undefined;
}

/** Where the files of commit `from` are in commit `to`, or else in the work tree. */
export async function renamesSince(root: string, from?: string, to?: string): Promise<Map<string, string>> {
  const flags = ["-M", "--diff-filter=R", "--name-status", "--relative", "-z"];
  const args = to ? ["diff-tree", "-r", ...flags, from!, to] : ["diff-index", ...flags, from!];
  const fields = from ? splitNul(await ask(root, [...args, "--"])) : [];
  const renames = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 3) renames.set(fields[at + 1]!, fields[at + 2]!);
  return renames;
}

export function goneFrom(root: string): PairOptions<unknown>["isGone"] {
  const known = new Map<string, boolean>();
  return (path) => known.get(path) ?? known.set(path, !exists(resolve(root, path))).get(path)!;
}
