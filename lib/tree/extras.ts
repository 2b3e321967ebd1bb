import { basename, join } from "node:path";
import { exists } from "../system/files.ts";
import { splitNul } from "../system/git.ts";
import { isJobPath } from "./snapshot.ts";
import type { Trees } from "./trees.ts";

/** What a scratch tree takes from the user's work tree, since no git tree holds it. Paths are from the top. */
export interface Extras {
  /** Installed dependencies and submodules: large, and seldom changed. */
  dependencies: string[];
  /** `.env` files and what `--carry` names. */
  carried: string[];
  /** Tracked files that a filter such as Git LFS keeps in another form. */
  filtered: string[];
  /** All else that is in the work tree and in no git tree. */
  leftOut: string[];
}

const DEPENDENCY_FOLDER =
  /(^|\/)(node_modules|bower_components|vendor|Pods|\.bundle|\.yarn(\/\w+)?|\.pnp\.[\w.]+|[^/]+\.egg-info)$/;
const ENV_FILE = /^\.env(\..+)?$/;

function isDependency(top: string, path: string): boolean {
  return DEPENDENCY_FOLDER.test(path) ||
    ["pyvenv.cfg", "conda-meta"].some((marker) => exists(join(top, path, marker)));
}

/** As in `.gitignore`, a glob without a slash matches at any depth, and a folder brings all that it holds. */
function pathspecs(trees: Trees, glob: string): string[] {
  const bare = glob.replace(/\/$/, "");
  const pattern = trees.fromTop(bare.includes("/") ? `./${bare}` : `**/${bare}`);
  return [`:(glob)${pattern}`, `:(glob)${pattern}/**`];
}

export function findExtras(trees: Trees, today: string, carry: readonly string[]): Promise<Extras> {
  const { top } = trees.repository;
  return trees.store.withIndex(async (index) => {
    const options = { cwd: top, env: { GIT_INDEX_FILE: index, GIT_WORK_TREE: top } };
    const list = async (...args: string[]): Promise<string[]> =>
      splitNul(await trees.store.git(["ls-files", "-z", ...args], options)).map((path) =>
        path.replace(/\/$/, "")
      );
    await trees.store.git(["read-tree", today], options);
    const [others, staged, filtered] = await Promise.all([
      list("-o", "--directory"),
      exists(join(top, ".gitmodules")) ? list("-s") : [],
      list("--", ".", ":(exclude,attr:!filter)"),
    ]);
    const outside = others.filter((path) => !isJobPath(`${path}/`));
    const submodules = staged.filter((entry) => entry.startsWith("160000")).map((entry) =>
      entry.replace(/^[^\t]*\t/, "")
    );
    const dependencies = [...outside.filter((path) => isDependency(top, path)), ...submodules];
    const isNew = (path: string): boolean =>
      !isJobPath(path) && !dependencies.some((folder) => `${path}/`.startsWith(`${folder}/`));
    const named = new Set(carry.map((glob) => trees.fromTop(glob).replace(/\/$/, "")));
    const whole = outside.filter((path) => ENV_FILE.test(basename(path)) || named.has(path));
    const matched = carry.length > 0
      ? await list("-o", "--", ...carry.flatMap((glob) => pathspecs(trees, glob)))
      : [];
    const loose = matched.filter((path) => !whole.some((folder) => `${path}/`.startsWith(`${folder}/`)));
    const carried = [...whole, ...loose].filter(isNew);
    return {
      dependencies,
      carried,
      filtered,
      leftOut: outside.filter((path) => isNew(path) && !whole.includes(path)),
    };
  });
}
