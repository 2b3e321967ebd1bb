import { join } from "node:path";
import { InputError } from "../errors.ts";
import { exists, readBytes, writeAtomic } from "../system/files.ts";
import { isJobPath } from "./snapshot.ts";
import type { Trees } from "./trees.ts";

/** A commit's tree without the job folders; with no commit, the empty tree. */
export async function treeOfCommit(trees: Trees, commit: string | undefined): Promise<string> {
  if (!commit) return trees.store.git(["mktree"], { stdin: "" });
  await trees.requireObjects(commit);
  const tree = await trees.store.git(["rev-parse", `${commit}^{tree}`]);
  const jobFiles = (await trees.paths(tree)).filter((path) => isJobPath(trees.fromTop(path)));
  return trees.compose(tree, jobFiles.map((path) => [path, undefined]));
}

const patchPath = (jobFolder: string, tree: string): string => join(jobFolder, "trees", `${tree.slice(0, 12)}.patch`);

export async function patchBetween({ store }: Trees, from: string, to: string): Promise<Uint8Array> {
  const { bytes, exit, stderr } = await store.tryGit(["diff-tree", "-p", "--binary", "--full-index", from, to]);
  if (exit !== 0) throw new InputError(`Cannot save the uncommitted work: ${stderr.trim()}`);
  return bytes;
}

/** Keeps `tree` in the job folder as a patch against `commit`, so that any clone can rebuild it. */
export async function saveTree(
  trees: Trees,
  jobFolder: string,
  commit: string | undefined,
  tree: string,
): Promise<void> {
  const base = await treeOfCommit(trees, commit);
  if (base === tree) return;
  const bytes = await patchBetween(trees, base, tree);
  writeAtomic(join(jobFolder, "trees/.gitattributes"), "*.patch -text\n");
  writeAtomic(patchPath(jobFolder, tree), bytes);
}

/** Rebuilds a saved tree in the store. False where the commit and the patch do not give that very tree. */
export async function restoreTree(
  trees: Trees,
  jobFolder: string,
  commit: string | undefined,
  tree: string,
): Promise<boolean> {
  const base = await treeOfCommit(trees, commit);
  const patch = patchPath(jobFolder, tree);
  if (base === tree || !exists(patch)) return base === tree;
  return trees.store.withIndex(async (index) => {
    const env = { GIT_INDEX_FILE: index };
    await trees.store.git(["read-tree", base], { env });
    await trees.store.tryGit(["apply", "--cached", "--whitespace=nowarn"], { env, stdin: readBytes(patch) });
    return await trees.store.git(["write-tree"], { env }) === tree;
  });
}
