import { isAbsolute, join, posix } from "node:path";
import { InputError } from "../errors.ts";
import { BUILD_TOOLS, holdsNoReports, mayStartBuild } from "../runners/build_tools.ts";
import type { ResultFile } from "../runners/read_output.ts";
import { isResultText } from "../runners/result_text.ts";
import { decodeLeniently, listFolder, readBytes, remove, stat } from "../system/files.ts";
import { splitNul, tryGit } from "../system/git.ts";
import { Mask } from "../system/secrets.ts";

/** Where a project's commands leave their test results. */
export interface ResultOptions {
  /** `--results`, from the root. */
  globs: readonly string[];
  /** The user's own tree, where git knows which files are tracked. */
  root: string;
}

type Place = Omit<ResultFile, "text">;

/** How far below the root the top of a Maven or Gradle build is looked for. */
const BUILD_DEPTH = 2;

const isPassedOver = (name: string): boolean => name === ".git" || name === "node_modules";

/** Refuses a glob that leads out of the project, where the scratch tree would not keep runs apart. */
export function checkResultGlobs(globs: readonly string[] = []): void {
  const outside = globs.find((glob) => glob.trim() === "" || isAbsolute(glob) || glob.split(/[\\/]/).includes(".."));
  if (outside === undefined) return;
  throw new InputError(
    `--results "${outside}" is not a path inside the project`,
    "Have the runner write there, and give the path from the root, such as --results 'reports/*.xml'",
  );
}

function* filesBelow(cwd: string, folder: string, isSkipped?: (folder: string) => boolean): Generator<string> {
  for (const { name, isFile, isDirectory } of listFolder(join(cwd, folder))) {
    const path = posix.join(folder, name);
    if (isFile) yield path;
    else if (isDirectory && !isPassedOver(name) && !isSkipped?.(path)) yield* filesBelow(cwd, path, isSkipped);
  }
}

function buildFolders(cwd: string, folder = ".", depth = 0): string[] {
  const entries = listFolder(join(cwd, folder));
  if (entries.some(({ name }) => BUILD_TOOLS.some(({ manifests }) => manifests.test(name)))) return [folder];
  return entries.filter(({ name, isDirectory }) => isDirectory && depth < BUILD_DEPTH && !isPassedOver(name))
    .flatMap(({ name }) => buildFolders(cwd, posix.join(folder, name), depth + 1));
}

/** The JUnit XML and TAP files of one run: those that `--results` names, or else those of Maven and Gradle. */
export class ResultFiles {
  readonly #cwd: string;
  readonly #root: string;
  readonly #list: () => Place[];
  /** The files that were not deleted, with the time of their last change. */
  readonly #kept = new Map<string, number | undefined>();

  private constructor(cwd: string, root: string, list: () => Place[]) {
    this.#cwd = cwd;
    this.#root = root;
    this.#list = list;
  }

  /** Undefined where this command can leave none. */
  static async of(command: string, cwd: string, { globs, root }: ResultOptions): Promise<ResultFiles | undefined> {
    const builds = mayStartBuild(command) ? buildFolders(cwd) : [];
    if (globs.length === 0 && builds.length === 0) return undefined;
    const { picomatch } = await import("../glob.ts");
    const named = (glob: string): string[] => {
      const pattern = posix.normalize(glob.replaceAll("\\", "/")).replace(/\/$/, "");
      if (stat(join(cwd, pattern))?.isFile) return [pattern];
      const matches = picomatch([pattern, `${pattern}/**`], { dot: true, nonegate: true });
      return [...filesBelow(cwd, picomatch.scan(pattern).base)].filter((path) => matches(path));
    };
    return new ResultFiles(cwd, root, () => {
      const paths = new Set(globs.flatMap(named));
      const usual = builds.flatMap((folder) => [...filesBelow(cwd, folder, holdsNoReports)]).flatMap((path) => {
        const match = BUILD_TOOLS.map(({ report }) => report.exec(path)).find(Boolean);
        return match && !paths.has(path) ? [{ path, module: match[1] ?? "." }] : [];
      });
      return [...[...paths].map((path) => ({ path })), ...usual];
    });
  }

  /**
   * Deletes the results of earlier runs, which also makes Gradle run its tests again. A glob may match more than it
   * should, so files that git tracks, and those that hold no results, stay.
   */
  async clear(): Promise<void> {
    const paths = this.#list().map(({ path }) => path);
    const tracked = await this.#listedByGit(paths, "--cached");
    for (const path of paths) {
      if (!tracked.has(path) && isResultText(this.#textOf(path))) remove(join(this.#cwd, path));
      else this.#kept.set(path, this.#changedAt(path));
    }
  }

  /** What the run wrote. Results that git does not ignore would look like work, so those are deleted once read. */
  async collect(): Promise<ResultFile[]> {
    const files = this.#list().filter(({ path }) => this.#kept.get(path) !== this.#changedAt(path))
      .map((place) => ({ ...place, text: this.#textOf(place.path) })).filter(({ text }) => isResultText(text));
    const paths = this.#cwd === this.#root ? files.map(({ path }) => path) : [];
    const unignored = await this.#listedByGit(paths, "--others", "--exclude-standard");
    for (const path of paths.filter((path) => unignored.has(path))) remove(join(this.#cwd, path));
    const mask = Mask.at(this.#cwd);
    return files.map((file) => ({ ...file, text: mask.text(file.text) }));
  }

  async #listedByGit(paths: readonly string[], ...flags: string[]): Promise<Set<string>> {
    if (paths.length === 0) return new Set();
    const folders = new Set(paths.map((path) => posix.dirname(path)));
    const args = ["--literal-pathspecs", "ls-files", "-z", ...flags, "--", ...folders];
    return new Set(splitNul((await tryGit(args, { cwd: this.#root })).stdout));
  }

  #changedAt(path: string): number | undefined {
    return stat(join(this.#cwd, path))?.mtime?.getTime();
  }

  /** A report quotes whatever its tests printed, so bytes that are no text must not stop it from being read. */
  #textOf(path: string): string {
    return decodeLeniently(readBytes(join(this.#cwd, path)));
  }
}
