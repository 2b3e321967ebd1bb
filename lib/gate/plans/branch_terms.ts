// What a branch is checked against: its flags, else base's `lc.jsonc`, else what can be found.
import { join, resolve } from "node:path";
import { type Base, findBase } from "../../branch/base.ts";
import { refuseDeletedJob } from "../../branch/deleted_job.ts";
import { branchCommands } from "../../branch/suite.ts";
import { InputError } from "../../errors.ts";
import { Proof } from "../../proof/proof.ts";
import type { Settings } from "../../settings/schema.ts";
import { withFlags } from "../../settings/settings.ts";
import { git, splitNul } from "../../system/git.ts";
import { relativePath } from "../../system/paths.ts";
import { findRoot, stateFolderOf } from "../../system/places.ts";
import { treeOfCommit } from "../../tree/patches.ts";
import type { Repository } from "../../tree/repository.ts";
import { isJobPath } from "../../tree/snapshot.ts";
import { Trees } from "../../tree/trees.ts";
import { count } from "../../words.ts";
import type { CommonOptions } from "../options.ts";
import { settingsIn } from "../settings.ts";

/** The settings are those of `lc.jsonc`, which they add to or take the place of. */
export interface BranchOptions extends CommonOptions, Settings {
  /** The branch or commit that the work will be merged into; by default, the pull request's target or the default branch. */
  base?: string;
  /** `[CODE:]FILE[::NAME]`. With no code, it waives changes to old tests and code that is like its test. */
  waive?: string[];
  /** Only the `Lc-Waive` trailers in this commit's history count, or with `none`, none. */
  approved?: string;
  cwd?: string;
  /** Nobody asked for a branch check, so it must not stand in for a job that was deleted. */
  forLackOfJob?: boolean;
  /** Is told the base and the suite before anything runs, where either was found and not given. */
  announce?: (text: string) => void;
}

export interface BranchTerms {
  root: string;
  state: string;
  trees: Trees;
  target: Base;
  base: string;
  head: string;
  /** The file in each version. */
  settings: Record<"base" | "head", Settings>;
  inForce: Settings & { suite: string };
}

/** Commits that touch only job folders leave the source as it was, and a required check still has to pass them. */
async function requireJobChange({ top }: Repository, { name, commit }: Base): Promise<void> {
  const changed = await git(["diff-tree", "-r", "-z", "--name-only", commit, "HEAD"], { cwd: top });
  if (splitNul(changed).some(isJobPath)) return;
  throw new InputError(
    `There is no change since ${name}, so there is nothing to check`,
    name === "HEAD^" ? "Give an earlier commit as --base" : "To check the last commit, run `lc gate --base HEAD^`",
  );
}

export async function branchTerms(options: BranchOptions): Promise<BranchTerms> {
  const { cwd = Deno.cwd() } = options;
  const root = findRoot(cwd);
  const state = stateFolderOf(join(root, ".git"));
  const trees = await Trees.open(root, state);
  const target = await findBase(trees.repository, options.base);
  if (options.forLackOfJob) await refuseDeletedJob(trees.repository, target.commit, cwd);
  const [base, { tree: head }] = await Promise.all([treeOfCommit(trees, target.commit), trees.snapshot()]);
  // Head's file has no say, and is read so that a slip in it is found before the merge.
  const settings = { base: await settingsIn(trees, base, target.name), head: await settingsIn(trees, head) };
  const isAllGiven = options.base !== undefined && options.suite !== undefined;
  if (base === head && !isAllGiven) await requireJobChange(trees.repository, target);

  const versions = { base: { tree: base, settings: settings.base }, head: { tree: head, settings: settings.head } };
  const { suite: { command: suite, from, folder }, setup } = await branchCommands(
    trees,
    versions,
    relativePath(root, resolve(cwd)),
    options,
  );
  const { noOp } = new Proof(options.suite ?? suite);
  if (noOp) {
    throw new InputError(
      `The suite \`${suite}\`, from ${from}, proves nothing: ${noOp}`,
      "Give a command that can fail",
    );
  }
  if (!isAllGiven || folder) {
    options.announce?.(
      `Base:  ${target.name} at ${target.commit.slice(0, 12)}${target.reason ? `, ${target.reason}` : ""}`,
    );
    options.announce?.(`Suite: ${suite}, from ${from}`);
    const outside = folder ? (await trees.diff(base, head)).filter(({ path }) => !path.startsWith(`${folder}/`)) : [];
    if (outside.length > 0) {
      options.announce?.(
        `Note:  the suite is that of ${folder}, and ${count(outside.length, "file")} outside it changed`,
      );
    }
  }
  const inForce = { ...withFlags(settings.base, { ...options, setup }), suite };
  return { root, state, trees, target, base, head, settings, inForce };
}
