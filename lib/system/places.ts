import { dirname, join, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { canWriteIn, exists, writeAtomic } from "./files.ts";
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

function temporaryFolders(): string[] {
  const named = ["TMPDIR", "TEMP"].flatMap((name) => Deno.env.get(name) || []);
  return [...named, "/tmp"].map((folder) => resolve(folder, `lc-${Deno.uid() ?? "state"}`));
}

/** The folder for what belongs to this machine. It may not exist yet. */
export function stateFolder(): string {
  const chosen = Deno.env.get("XDG_STATE_HOME") ||
    (Deno.build.os === "windows" && Deno.env.get("LOCALAPPDATA"));
  if (chosen) return resolve(chosen, "lc");
  const home = Deno.env.get("HOME");
  if (!home) return temporaryFolders()[0]!;
  // On macOS too: the space in "Application Support" would break the `#!` lines of a copied virtual environment.
  return join(home, ".local/state/lc");
}

/** Makes a folder for this user alone. In a shared place, another user may have made it first. */
function isPrivate(folder: string): boolean {
  try {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { isDirectory, uid, mode } = Deno.lstatSync(folder);
    return isDirectory && (Deno.build.os === "windows" || (uid === Deno.uid() && (mode! & 0o022) === 0));
  } catch {
    return false;
  }
}

let tell: ((message: string) => void) | undefined;

/** Sets who is told, once, that a temporary folder stands in for the state folder. */
export function onSpareState(listener: (message: string) => void): void {
  tell = listener;
}

/** The folder for state that can be made again. A host's sandbox forbids the home folder, and allows a temporary one. */
export function writableStateFolder(): string {
  const usual = stateFolder();
  const spare = canWriteIn(usual)
    ? undefined
    : temporaryFolders().find((folder) => isPrivate(folder) && canWriteIn(folder));
  if (spare === undefined) return usual;
  const told = join(spare, "told");
  if (tell && !exists(told)) {
    writeAtomic(told, "");
    tell(`${usual} cannot be written, so lc keeps its scratch trees in ${spare}`);
  }
  return spare;
}

/** This machine's state for one job or schedule, which its own folder identifies. */
export function stateFolderOf(folder: string): string {
  return join(writableStateFolder(), "jobs", shortHash(resolve(folder)));
}
