// This folder puts the skill and the hooks into a host's settings, and takes them out again.
import { dirname } from "node:path";
import { InputError } from "../../errors.ts";
import { exists, listFolder, readText, remove, writeAtomic } from "../../system/files.ts";
import { displayPath, isInside } from "../../system/paths.ts";
import { findRoot } from "../../system/places.ts";
import { findProgram } from "../../system/programs.ts";
import { type HostName, HOSTS } from "../hosts.ts";
import { withHooks, withoutHooks } from "./hook_file.ts";
import { type InstallSite, settingsText, siteOf } from "./sites.ts";
import { planSkill, type Skill, type SkillPlan, type Wanted } from "./skill_folder.ts";

export interface InstallOptions {
  host: HostName;
  skill: Skill;
  /** For every project of this user, in place of the project around `cwd`. */
  user?: boolean;
  /** Say what would change, and change nothing. */
  dryRun?: boolean;
  /** Also replace or remove pages of the skill that were edited. */
  force?: boolean;
  cwd?: string;
}

export interface FileChange {
  path: string;
  action: "create" | "update" | "remove";
}

export interface Installation {
  host: HostName;
  changes: FileChange[];
  warnings: string[];
}

const isLink = (path: string): boolean => Deno.lstatSync(path).isSymlink;

function actionFor([path, content]: Wanted): FileChange["action"] | undefined {
  if (!exists(path)) return content === undefined ? undefined : "create";
  if (content === undefined) return "remove";
  return readText(path).replaceAll("\r\n", "\n") === content.replaceAll("\r\n", "\n") ? undefined : "update";
}

/** The files that differ from what is wanted. */
export function changesFor(files: readonly Wanted[]): (FileChange & { content: string | undefined })[] {
  return files.flatMap((file) => {
    const action = actionFor(file);
    return action ? [{ path: file[0], content: file[1], action }] : [];
  });
}

function removeWithEmptyFolders(path: string, base: string): void {
  remove(path);
  const folder = dirname(path);
  if (folder !== base && isInside(base, folder) && listFolder(folder).length === 0 && !isLink(folder)) {
    removeWithEmptyFolders(folder, base);
  }
}

/** All is planned before anything is written, so a file that cannot be read leaves the rest untouched too. */
function carryOut(
  site: InstallSite,
  { files, kept }: SkillPlan,
  verb: string,
  { dryRun }: InstallOptions,
): Installation {
  const changes = changesFor(files);
  for (const { path, content } of dryRun ? [] : changes) {
    if (content === undefined) removeWithEmptyFolders(path, site.base);
    else writeAtomic(path, content);
  }
  return {
    host: site.host.name,
    changes: changes.map(({ path, action }) => ({ path: displayPath(path), action })),
    warnings: kept.map((path) => `Kept ${displayPath(path)}, which was edited; add --force to ${verb} it too`),
  };
}

function editHooks(site: InstallSite, edit: typeof withoutHooks): string | undefined {
  try {
    return edit(...settingsText(site.hookFile), site.host);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, "Nothing was changed. Fix that file, and run this again");
  }
}

const rootFor = ({ user, cwd }: InstallOptions): string | undefined => user ? undefined : findRoot(cwd);

/** Puts the skill and the hooks where a host finds them. Twice is the same as once. */
export function install(options: InstallOptions): Installation {
  const site = siteOf(HOSTS[options.host], rootFor(options));
  const hooks = editHooks(site, withHooks);
  const { files, kept } = planSkill(site.skillFolder, options.skill, true, options.force);
  const done = carryOut(site, { files: [...files, [site.hookFile, hooks]], kept }, "replace", options);
  if (!findProgram("lc")) done.warnings.push("lc is not on PATH, and the hooks cannot run until it is");
  return done;
}

/** Takes out what `install` put in. A skill that another host still uses stays. */
export function uninstall(options: InstallOptions): Installation {
  const root = rootFor(options);
  const site = siteOf(HOSTS[options.host], root);
  const rest = editHooks(site, withoutHooks);
  // A link belongs to the user's dotfiles, so the file behind it is emptied and the link stays.
  const hooks = rest ?? (isLink(site.hookFile) ? `${JSON.stringify(site.host.preamble ?? {})}\n` : undefined);
  const shared = Object.values(HOSTS).map((host) => siteOf(host, root)).some((other) =>
    other.host !== site.host && other.skillFolder === site.skillFolder &&
    settingsText(other.hookFile)[0].includes(" hook stop")
  );
  const { files, kept } = shared
    ? { files: [], kept: [] }
    : planSkill(site.skillFolder, options.skill, false, options.force);
  const hookFile: Wanted[] = exists(site.hookFile) ? [[site.hookFile, hooks]] : [];
  return carryOut(site, { files: [...hookFile, ...files], kept }, "remove", options);
}
