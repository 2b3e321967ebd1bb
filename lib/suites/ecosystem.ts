/** One folder of one version of a project. Paths are from that folder. */
export interface Folder {
  paths: readonly string[];
  /** A file that is missing is left out. */
  read(paths: readonly string[]): Promise<Map<string, string>>;
  /** Whether the user's own tree has this path, tracked or not. */
  isOnDisk(path: string): boolean;
}

/** A way to run a project's tests. */
export interface Suite {
  command: string;
  /** The file that says so. */
  from: string;
  /** The package that it is for, where that is not the root. */
  folder?: string;
  /** The commands that it runs in turn, where it is a script or a recipe. */
  recipe?: string;
  /** No manifest speaks for it, only the names of some files. */
  isGuess?: boolean;
}

export interface Ecosystem {
  /** Matches a line of another tool's recipe that runs these tests. */
  runBy: RegExp;
  suiteIn(folder: Folder): Suite | undefined | Promise<Suite | undefined>;
}

/** The first of `names` that a folder has. */
export function firstOf({ paths }: Folder, ...names: string[]): string | undefined {
  return names.find((name) => paths.includes(name));
}

export async function readOrEmpty(folder: Folder, path: string | undefined): Promise<string> {
  return path === undefined ? "" : (await folder.read([path])).get(path) ?? "";
}
