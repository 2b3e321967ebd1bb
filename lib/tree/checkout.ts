import { join } from "node:path";
import { exists } from "../system/files.ts";
import { gitBytes, namesFrom, namesTo } from "../system/git.ts";
import { asIgnorePattern } from "./snapshot.ts";
import { PLAIN_GIT } from "./store.ts";

const SETTINGS = [
  ...["smudge=", "clean=", "process=", "required=false"].map((setting) => `filter.lfs.${setting}`),
  "core.sparseCheckout=false",
].flatMap((setting) => ["-c", setting]);

/** The tracked files of the scratch folder. Each step touches only the paths that differ. */
export class Checkout {
  readonly #top: string;

  constructor(top: string) {
    this.#top = top;
  }

  /** Makes the folder hold `tree`, and besides it only the paths in `kept`. */
  async reset(tree: string, kept: readonly string[]): Promise<void> {
    const clean = (): Promise<string> =>
      this.#git(["clean", "-ffdxq", ...kept.flatMap((path) => ["-e", asIgnorePattern(path)])]);
    if (!exists(join(this.#top, ".git/index"))) {
      await this.#git(["read-tree", "--reset", "-u", tree]);
      return void await clean();
    }
    const differences = await this.#git([
      "diff-index",
      "-z",
      "--no-abbrev",
      "--ignore-submodules=dirty",
      tree,
    ]);
    const wanted = Array.from(
      differences.matchAll(/:(\d+) \d+ (\w+) \w+ \w+\0([^\0]+)/g),
      ([, mode, blob, path]) => ({ mode, blob, path }),
    );
    if (wanted.length > 0) {
      await this.#git(
        ["update-index", "-z", "--index-info"],
        wanted.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join(""),
      );
    }
    await clean();
    await this.#write(wanted.filter(({ mode }) => mode !== "000000").map(({ path }) => `${path}\0`).join(""));
  }

  /** Takes the tracked files as they are now, after `--setup`, for what `undoEdits` returns to. */
  async keepEdits(): Promise<void> {
    await this.#git(["add", "-u"]);
  }

  /** Undoes what a command did to tracked files, so that one check cannot affect the next. */
  async undoEdits(): Promise<void> {
    await this.#write(await this.#git(["diff-files", "-z", "--name-only", "--ignore-submodules"]));
  }

  async #write(paths: string): Promise<void> {
    if (paths) await this.#git(["checkout-index", "-f", "-u", "-z", "--stdin"], paths);
  }

  async #git(args: string[], stdin?: string): Promise<string> {
    const env = { GIT_DIR: join(this.#top, ".git"), GIT_WORK_TREE: this.#top };
    const input = stdin === undefined ? undefined : namesTo(stdin);
    return namesFrom(
      await gitBytes([...PLAIN_GIT, ...SETTINGS, ...args], { cwd: this.#top, env, stdin: input }),
    );
  }
}
