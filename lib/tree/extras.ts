import { join } from "node:path";
import { canOpen, exists, isSpecial, realPath } from "../system/files.ts";
import { splitNul } from "../system/git.ts";
import { isInside, relativePath } from "../system/paths.ts";
import { isSecretFile } from "../system/secret_files.ts";
import { activePythonEnvironment } from "./relocation.ts";
import { isJobPath, NEVER_SOURCE } from "./snapshot.ts";
import type { Trees } from "./trees.ts";

/** What a scratch tree takes from the user's work tree, since no git tree holds it. Paths are from the top. */
export interface Extras {
  /** Installed dependencies and submodules: large, and seldom changed. */
  dependencies: string[];
  /** Files with secrets, what `--carry` names, and linked dependencies: copied anew for each tree. */
  carried: string[];
  /** Tracked files that a filter such as Git LFS keeps in another form. */
  filtered: string[];
  /** Symbolic links in the tree, which may point at the user's own folder. */
  links: string[];
  /** All else that is in the work tree and in no git tree. */
  leftOut: string[];
}

const DEPENDENCY_FOLDER =
  /(^|\/)(node_modules|bower_components|vendor|Pods|\.bundle|\.yarn(\/\w+)?|\.pnp\.[\w.]+|[^/]+\.egg-info)$/;

function isDependency(top: string, path: string): boolean {
  return DEPENDENCY_FOLDER.test(path) ||
    ["pyvenv.cfg", "conda-meta"].some((marker) => exists(join(top, path, marker)));
}

/** The active Python environment, where it lies deeper in a folder that no tree holds, such as `.direnv`. */
function activeEnvironmentBelow(top: string, outside: string[]): string[] {
  const path = relativePath(top, activePythonEnvironment() ?? top);
  return outside.some((folder) => path.startsWith(`${folder}/`) && !isDependency(top, folder)) ? [path] : [];
}

/** As in `.gitignore`, a glob without a slash matches at any depth, and a folder brings all that it holds. */
function pathspecs(trees: Trees, glob: string): string[] {
  const bare = glob.replace(/\/$/, "");
  const pattern = trees.fromTop(bare.includes("/") ? `./${bare}` : `**/${bare}`);
  return [`:(glob)${pattern}`, `:(glob)${pattern}/**`];
}

export function findExtras(trees: Trees, head: string, carry: readonly string[]): Promise<Extras> {
  const { top } = trees.repository;
  return trees.store.withIndex(async (index) => {
    const options = { cwd: top, env: { GIT_INDEX_FILE: index, GIT_WORK_TREE: top } };
    const list = async (...args: string[]): Promise<string[]> =>
      splitNul(await trees.store.git(["ls-files", "-z", ...args], options)).map((path) => path.replace(/\/$/, ""));
    await trees.store.git(["read-tree", head], options);
    const [others, unignored, staged, filtered] = await Promise.all([
      list("-o", "--directory"),
      list("-o", "--exclude-standard", ...NEVER_SOURCE.flatMap((pattern) => ["-x", pattern])),
      list("-s"),
      list("--", ".", ":(exclude,attr:!filter)"),
    ]);
    const outside = others.filter((path) => !isJobPath(`${path}/`));
    const withMode = (mode: string): string[] =>
      staged.filter((entry) => entry.startsWith(mode)).map((entry) => entry.replace(/^[^\t]*\t/, ""));
    const [submodules, links] = [withMode("160000"), withMode("120000")];
    const installed = [...outside, ...activeEnvironmentBelow(top, outside)].filter((path) => isDependency(top, path));
    const dependencies = [...installed, ...submodules];
    // Through a link, a command would reach the user's own dependencies.
    const linked = links.filter((path) => isDependency(top, path) && !isInside(top, realPath(join(top, path))));
    const isNew = (path: string): boolean =>
      !isJobPath(path) && !dependencies.some((folder) => `${path}/`.startsWith(`${folder}/`));
    const named = new Set(carry.map((glob) => trees.fromTop(glob).replace(/\/$/, "")));
    const isSecret = (path: string): boolean =>
      isSecretFile(path) && !isSpecial(join(top, path)) && canOpen(join(top, path), "read");
    const whole = outside.filter((path) => isSecret(path) || named.has(path));
    const matched = carry.length > 0 ? await list("-o", "--", ...carry.flatMap((glob) => pathspecs(trees, glob))) : [];
    const loose = [...new Set([...matched, ...unignored.filter(isSecret)])].filter((path) =>
      !whole.some((folder) => `${path}/`.startsWith(`${folder}/`))
    );
    const carried = [...whole, ...loose, ...linked].filter(isNew);
    return {
      dependencies,
      carried,
      filtered,
      links: links.filter((path) => !linked.includes(path)),
      leftOut: outside.filter((path) => isNew(path) && !whole.includes(path) && !isSpecial(join(top, path))),
    };
  });
}
