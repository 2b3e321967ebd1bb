import { posix } from "node:path";
import type { Trees } from "../tree/trees.ts";
import { isCheckByName, isCheckingShellScript, isLikelyCheck, soundsLikeCheck } from "./check_names.ts";
import { type Scripts, scriptsOf } from "./scripts.ts";

/** What decides which files are checks. */
export interface CheckSources {
  /** `--checks`. */
  globs: readonly string[];
  /** The oracle and the suite. */
  jobCommands: readonly string[];
  proofs: readonly string[];
  /** The documents that the items came from. */
  documents?: readonly string[];
  /** What `--fix` names. */
  deliverables: readonly string[];
}

/** A view of the tree as checks and source. */
export interface Checks {
  has(path: string): boolean;
  /** The entries of `package.json` files that run checks. The rest of such a file is source. */
  tasks: Scripts["tasks"];
  /** Source in which ticking a box is no work. */
  documents: readonly string[];
}

export interface CheckFiles {
  /** For question 2. */
  head: Checks;
  /** For question 3, where a script that only a proof runs is source. */
  base: Checks;
  /** Whether a command runs this file, or an entry of it that has changed. */
  isScript(path: string): boolean;
  /** Whether a path is a check only until `--fix` names it. */
  mayBeDeliverable(path: string): boolean;
}

const MOST_HOPS = 3;

/** As in `.gitignore`, a glob without a slash matches at any depth, and a folder brings all that it holds. */
export async function globMatcher(globs: readonly string[]): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { picomatch } = await import("../glob.ts");
  const patterns = globs.map((glob) => glob.replace(/\/$/, ""))
    .map((glob) => glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`);
  const matches = picomatch(patterns.flatMap((pattern) => [pattern, `${pattern}/**`]), {
    dot: true,
    nonegate: true,
  });
  return (path) => matches(path);
}

export function tasksIn(manifest: string | undefined): Record<string, unknown> {
  try {
    return { ...JSON.parse(manifest ?? "{}").scripts };
  } catch {
    return {}; // The package manager will say what is wrong with it.
  }
}

/** What `commands` run, and what that runs in turn where its name says that it is a check too. */
async function followScripts(
  trees: Trees,
  versions: string[],
  commands: readonly string[],
): Promise<Scripts> {
  const files = new Set<string>();
  const tasks = new Map<string, Scripts["tasks"][number]>();
  let found = commands.map((command) => scriptsOf(command));
  for (let hop = 0; hop < MOST_HOPS && found.length > 0; hop++) {
    const newFiles = [...new Set(found.flatMap((scripts) => scripts.files))].filter((file) => !files.has(file));
    const newTasks = found.flatMap((scripts) => scripts.tasks)
      .flatMap(({ manifest, name }) => ["pre", "", "post"].map((hook) => ({ manifest, name: hook + name })));
    newFiles.forEach((file) => files.add(file));
    newTasks.forEach((task) => tasks.set(`${task.manifest}\0${task.name}`, task));
    const shellFiles = newFiles.filter((file) => /(\.(ba)?sh|(^|\/)[^./]+)$/.test(file));
    found = [];
    for (const tree of versions) {
      const texts = await trees.read(tree, [
        ...shellFiles,
        ...new Set(newTasks.map(({ manifest }) => manifest)),
      ]);
      const inFiles = shellFiles.map((file) => scriptsOf(texts.get(file) ?? ""));
      const inTasks = newTasks.map(({ manifest, name }) =>
        scriptsOf(String(tasksIn(texts.get(manifest))[name] ?? ""), posix.dirname(manifest))
      );
      found.push(...[...inFiles, ...inTasks].map((scripts) => ({
        files: scripts.files.filter(soundsLikeCheck),
        tasks: scripts.tasks.filter(({ name }) => soundsLikeCheck(name)),
      })));
    }
  }
  return { files: [...files], tasks: [...tasks.values()] };
}

/** Works out the check files of the trees in `versions`. */
export async function findCheckFiles(
  trees: Trees,
  versions: string[],
  sources: CheckSources,
): Promise<CheckFiles> {
  const [globbed, ofJob, ofProofs] = await Promise.all([
    globMatcher(sources.globs),
    followScripts(trees, versions, sources.jobCommands),
    followScripts(trees, versions, sources.proofs),
  ]);
  const delivered = new Set(sources.deliverables);
  const certain = (path: string): boolean => isCheckByName(path) || globbed(path);
  const view = (isMore: (path: string) => boolean, ...scripts: Scripts[]): Checks => {
    const files = new Set(scripts.flatMap(({ files }) => files));
    return {
      has: (path) =>
        certain(path) || (!delivered.has(path) && (files.has(path) || isLikelyCheck(path) || isMore(path))),
      documents: sources.documents ?? [],
      tasks: scripts.flatMap(({ tasks }) => tasks).filter(({ manifest }) => !delivered.has(manifest)),
    };
  };
  // A loop or `find` runs scripts that no command names.
  const runByLoop = (path: string): boolean => isCheckingShellScript(path) && !ofProofs.files.includes(path);
  const scripts = new Set([...ofJob.files, ...ofProofs.files]);
  const changedManifests = await manifestsWithChangedTasks(trees, versions, [
    ...ofJob.tasks,
    ...ofProofs.tasks,
  ]);
  const isScript = (path: string): boolean => scripts.has(path) || changedManifests.has(path) || runByLoop(path);
  return {
    head: view(() => false, ofJob, ofProofs),
    base: view(runByLoop, ofJob),
    isScript,
    mayBeDeliverable: (path) => !certain(path) && (isScript(path) || isLikelyCheck(path)),
  };
}

async function manifestsWithChangedTasks(
  trees: Trees,
  versions: string[],
  tasks: Scripts["tasks"],
): Promise<Set<string>> {
  const manifests = [...new Set(tasks.map(({ manifest }) => manifest))];
  const texts = await Promise.all(versions.map((tree) => trees.read(tree, manifests)));
  const changed = tasks.filter(({ manifest, name }) =>
    new Set(texts.map((text) => tasksIn(text.get(manifest))[name])).size > 1
  );
  return new Set(changed.map(({ manifest }) => manifest));
}
