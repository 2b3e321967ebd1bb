import { dirname, join, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { exists } from "./files.ts";
import { shortHash } from "./hash.ts";

/** Where jobs and schedules live, below the root. */
export const LOOPS = ".claude/loops";

/** The nearest folder, from `start` upward, that holds one of `markers`. */
export function findUp(start: string, markers: readonly string[]): string | undefined {
  for (let folder = resolve(start);; folder = dirname(folder)) {
    if (markers.some((marker) => exists(join(folder, marker)))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** The project root: the nearest folder upward with jobs or `.git`, else `start` itself. */
export function findRoot(start: string = Deno.cwd()): string {
  return findUp(start, [LOOPS, ".git"]) ?? resolve(start);
}

export function homeFolder(): string {
  const home = Deno.env.get("HOME") || Deno.env.get("USERPROFILE");
  if (!home) throw new InputError("Cannot find the home folder", "Set HOME");
  return home;
}

/** The folder for what belongs to this machine. It may not exist yet. */
export function stateFolder(): string {
  const chosen = Deno.env.get("XDG_STATE_HOME") ||
    (Deno.build.os === "windows" && Deno.env.get("LOCALAPPDATA"));
  if (chosen) return resolve(chosen, "lc");
  const home = Deno.env.get("HOME");
  if (!home) return join(Deno.env.get("TMPDIR") || "/tmp", `lc-${Deno.uid()}`);
  // On macOS too: the space in "Application Support" would break the `#!` lines of a copied virtual environment.
  return join(home, ".local/state/lc");
}

/** This machine's state for one job or schedule, which its own folder identifies. */
export function stateFolderOf(folder: string): string {
  return join(stateFolder(), "jobs", shortHash(resolve(folder)));
}
