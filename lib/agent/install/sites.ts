import { join, resolve } from "node:path";
import { exists, isSpecial, readText } from "../../system/files.ts";
import { displayPath } from "../../system/paths.ts";
import { homeFolder } from "../../system/places.ts";
import type { Host } from "../hosts.ts";

/** Where one host's hooks and skill go, for a project or for the user. */
export interface InstallSite {
  host: Host;
  /** The project's root, or the home folder. */
  base: string;
  hookFile: string;
  skillFolder: string;
}

/** Without a `root`, the user's own site. */
export function siteOf(host: Host, root: string | undefined): InstallSite {
  const { project, user, variable } = host.folder;
  const base = root ?? homeFolder();
  const folder = root ? join(root, project) : resolve(base, variable && Deno.env.get(variable) || user);
  return {
    host,
    base,
    hookFile: join(folder, host.hookFile),
    skillFolder: join(host.ownSkills ? folder : join(base, ".agents"), "skills/lc"),
  };
}

/** A settings file's text, which is empty where there is none, and its name for errors. */
export function settingsText(path: string): [text: string, name: string] {
  return [exists(path) && !isSpecial(path) ? readText(path) : "", displayPath(path)];
}
