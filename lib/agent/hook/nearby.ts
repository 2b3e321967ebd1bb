import { dirname, join } from "node:path";
import { listJobs } from "../../job/find.ts";
import { sessionsIn, sessionsOf } from "../../job/session.ts";
import { listFolder, realPath, stat } from "../../system/files.ts";
import { splitNul, tryGit } from "../../system/git.ts";
import { findUp, LOOPS, stateFolderOf } from "../../system/places.ts";
import type { HookCall } from "./payload.ts";

const PROJECT_VARIABLES = ["CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "CURSOR_PROJECT_DIR"];

/**
 * Where a session works: the host's account, then the folder in which it began. The hook's own working
 * directory comes last, since some hosts run hooks in their settings folder.
 */
export function sessionFolders({ folders }: HookCall): [string, ...string[]] {
  const [first = Deno.cwd(), ...rest] = new Set(
    [...folders, ...PROJECT_VARIABLES.flatMap((name) => Deno.env.get(name) || [])]
      .filter((folder) => stat(folder)?.isDirectory)
      .map((folder) => realPath(folder)),
  );
  return [first, ...rest];
}

/** The job folders at or above some places. It looks past `.git`, for an agent that went into a submodule. */
export function jobsAbove(places: readonly string[]): string[] {
  const above = (folder: string): string[] =>
    folder === dirname(folder) ? [folder] : [folder, ...above(dirname(folder))];
  return [...new Set(places.flatMap(above))].flatMap(listJobs);
}

/** The job folders anywhere in the repository around `place`, ignored or not, and atop its other work trees. */
async function jobsInRepository(place: string): Promise<string[]> {
  const top = findUp(place, [".git"]);
  if (!top) return [];
  const contracts = `:(glob)**/${LOOPS}/*/contract.jsonc`;
  const unignore = ["-x", "!.claude", "-x", "!**/.claude/**"];
  const [files, trees] = await Promise.all([
    tryGit(["ls-files", "-z", "-c", "-o", "--exclude-standard", ...unignore, "--", contracts], { cwd: top }),
    tryGit(["worktree", "list", "--porcelain"], { cwd: top }),
  ]);
  return [
    ...splitNul(files.stdout).map((path) => dirname(join(top, path))),
    ...trees.stdout.match(/(?<=^worktree ).+/gm)?.flatMap(listJobs) ?? [],
  ];
}

/** The job folders that a session was the last to work on. */
export async function jobsOwnedBy(session: string, places: readonly string[]): Promise<string[]> {
  const theirs = (folders: string[]): string[] =>
    [...new Set(folders)].filter((folder) => sessionsOf(folder).includes(session));
  const near = theirs(jobsAbove(places));
  const states = dirname(stateFolderOf("."));
  const known = listFolder(states).filter(({ name }) => sessionsIn(join(states, name)).includes(session));
  // Skip the wider search if the state folder knows of no other job. It knows of none for a session in a sandbox.
  if (near.length > 0 && near.length === known.length) return near;
  return theirs([...near, ...(await Promise.all(places.map(jobsInRepository))).flat()]);
}
