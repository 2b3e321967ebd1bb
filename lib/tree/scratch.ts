import { basename, join } from "node:path";
import { InputError } from "../errors.ts";
import { exists, listFolder, readText, remove } from "../system/files.ts";
import { git } from "../system/git.ts";
import { Checkout } from "./checkout.ts";
import { copyDependency } from "./dependency_copy.ts";
import { type Extras, findExtras } from "./extras.ts";
import { mirror, relink } from "./mirror.ts";
import { Relocation } from "./relocation.ts";
import { commitOf } from "./repository.ts";
import { layOutGitFolder } from "./store.ts";
import type { Trees } from "./trees.ts";

/** Every scratch commit looks alike, so a proof cannot tell the trees apart by anything but their files. */
const COMMITTER = Object.fromEntries(["AUTHOR", "COMMITTER"].flatMap((role) => [
  [`GIT_${role}_NAME`, "lc"],
  [`GIT_${role}_EMAIL`, "lc@localhost"],
  [`GIT_${role}_DATE`, "2020-01-01T00:00:00Z"],
]));

/**
 * One git work tree in the machine's state, switched from tree to tree. With one folder the dependencies are
 * copied once, and all that a run built is cleaned away before the next tree. The caller holds its lock.
 */
export class ScratchFolder {
  /** Where commands run. */
  readonly root: string;
  readonly extras: Extras;
  readonly checkout: Checkout;
  readonly #stamps: string;
  readonly #top: string;
  readonly #trees: Trees;
  readonly #head: string;
  readonly #relocation: Relocation;
  #commit: string | undefined;
  #dependenciesFresh = false;

  private constructor(folder: string, trees: Trees, head: string, extras: Extras) {
    this.#top = join(folder, basename(trees.repository.top) || "project");
    this.root = join(this.#top, trees.repository.prefix).replace(/(.)[\\/]$/, "$1");
    this.extras = extras;
    this.checkout = new Checkout(this.#top);
    this.#stamps = join(folder, ".copied");
    this.#trees = trees;
    this.#head = head;
    this.#relocation = new Relocation(trees.repository.top, this.#top);
  }

  static async open(folder: string, trees: Trees, head: string, carry: readonly string[]): Promise<ScratchFolder> {
    await trees.requireObjects(head);
    const [extras, commit] = await Promise.all([
      findExtras(trees, head, carry),
      commitOf(trees.repository, "HEAD"),
    ]);
    const scratch = new ScratchFolder(folder, trees, head, extras);
    scratch.#commit = commit;
    return scratch;
  }

  environment(): Record<string, string> {
    return this.#relocation.environment();
  }

  /** Makes the folder hold `tree` and the extras, and nothing else. */
  async switchTo(tree: string, { recopyDependencies }: { recopyDependencies: boolean }): Promise<void> {
    try {
      await this.#checkOut(tree);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // A killed run or a command may have left anything here.
      remove(this.#top);
      this.#dependenciesFresh = false;
      await this.#checkOut(tree);
    }
    const { dependencies, carried, filtered, links } = this.extras;
    const changes = filtered.length > 0 ? await this.#trees.diff(tree, this.#head) : [];
    const differs = new Set(changes.map(({ path }) => this.#trees.fromTop(path)));
    for (const path of recopyDependencies || !this.#dependenciesFresh ? dependencies : []) {
      await copyDependency(
        join(this.#trees.repository.top, path),
        join(this.#top, path),
        this.#stamps,
        this.#relocation,
      );
    }
    for (const path of [...carried, ...filtered.filter((path) => !differs.has(path))]) {
      mirror(join(this.#trees.repository.top, path), join(this.#top, path), this.#relocation);
    }
    this.#dependenciesFresh = true;
    const moved = links.filter((path) =>
      relink(join(this.#trees.repository.top, path), join(this.#top, path), this.#relocation)
    );
    if (filtered.length + moved.length + carried.length > 0) await this.checkout.keepEdits();
  }

  async #checkOut(tree: string): Promise<void> {
    const { repository, store } = this.#trees;
    const own = join(this.#top, ".git");
    const parent = this.#commit ? ["-p", this.#commit] : [];
    const commit = await store.git(["commit-tree", "--no-gpg-sign", "-m", "lc", ...parent, tree], {
      env: COMMITTER,
    });
    layOutGitFolder(own, repository.objectFormat, store.objects);
    for (const leftover of ["index.lock", "shallow"]) remove(join(own, leftover));
    Deno.writeTextFileSync(join(own, "HEAD"), `${commit}\n`);
    if (repository.git && exists(repository.git.shallow)) {
      Deno.writeTextFileSync(join(own, "shallow"), readText(repository.git.shallow));
    }
    if (repository.git && !this.#dependenciesFresh) {
      // Checks use `git describe`, or compare with a branch.
      const refs = await git([
        "for-each-ref",
        "--format=%(objectname) %(refname)",
        "refs/tags",
        "refs/heads",
        "refs/remotes",
      ], {
        cwd: repository.top,
      });
      Deno.writeTextFileSync(join(own, "packed-refs"), refs && `${refs}\n`);
    }
    await this.checkout.reset(tree, [...this.extras.dependencies, ...this.#keptCargoBuilds()]);
    Deno.mkdirSync(this.root, { recursive: true });
  }

  /** Cargo notices every changed file, so its cache can stay. The programs that it built cannot. */
  #keptCargoBuilds(): string[] {
    const builds = ["target", `${this.#trees.repository.prefix}target`]
      .filter((path) => exists(join(this.#top, path, ".rustc_info.json")));
    for (
      const output of builds.flatMap((path) => ["debug", "release"].map((name) => join(this.#top, path, name)))
    ) {
      for (const { name, isDirectory } of listFolder(output)) {
        if (!isDirectory || name === "examples") remove(join(output, name));
      }
    }
    return builds;
  }
}
