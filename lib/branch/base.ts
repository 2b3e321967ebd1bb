// This folder finds what the gate needs to know of a branch: its base, its suite and the kind of its change.
import { InputError } from "../errors.ts";
import { findTargetBranch } from "../tree/default_branch.ts";
import { commitOf, mergeBase, type Repository } from "../tree/repository.ts";

export interface Base {
  /** As it was given or found, such as `origin/main`. */
  name: string;
  /** Where HEAD left it. */
  commit: string;
  /** Why it was taken, where it was not given. */
  reason?: string;
}

/** Where GitHub, GitLab, Bitbucket, Azure Pipelines, Buildkite and Jenkins name the target of a pull request. */
const TARGET_VARIABLES = [
  "GITHUB_BASE_REF",
  "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
  "BITBUCKET_PR_DESTINATION_BRANCH",
  "SYSTEM_PULLREQUEST_TARGETBRANCH",
  "BUILDKITE_PULL_REQUEST_BASE_BRANCH",
  "CHANGE_TARGET",
];

const FETCH = "Fetch it with its history; in a GitHub workflow, check out with fetch-depth: 0";

async function findTarget(repository: Repository): Promise<{ ref: string; reason: string }> {
  const named = TARGET_VARIABLES.map((name) => Deno.env.get(name)).find(Boolean)?.replace(/^refs\/heads\//, "");
  const target = await findTargetBranch(repository, named);
  if (named) {
    if (target) return { ref: target.ref, reason: "the pull request's target" };
    throw new InputError(`The pull request's target "${named}" is not in this clone`, FETCH);
  }
  if (target?.isCheckedOut) return { ref: "HEAD", reason: `the last commit of ${target.branch}` };
  if (target) return { ref: target.ref, reason: "the default branch" };
  throw new InputError(
    "Cannot tell what this branch will be merged into: there is no commit on a default branch, on main or on master",
    "Name it with `lc gate --base <ref>`; `--base HEAD` checks what is not committed yet",
  );
}

/** The merge base with `given`, or else with the pull request's target or the default branch. */
export async function findBase(repository: Repository, given: string | undefined): Promise<Base> {
  if (!repository.git) {
    throw given === undefined
      ? new InputError(
        "There is no job here, and no git repository with a branch to check",
        "Run `lc gate` in a repository, or freeze a job with `lc init <name> --from <spec.md> --suite <command>`",
      )
      : new InputError("--base needs a git repository");
  }
  const { ref, reason } = given === undefined ? await findTarget(repository) : { ref: given, reason: undefined };
  const name = given ?? ref.replace(/^refs\/(heads|remotes)\//, "");
  const subject = `${given === undefined ? "The base" : "--base"} "${name}"`;
  const tip = await commitOf(repository, ref);
  if (!tip) throw new InputError(`${subject} names no commit here`, FETCH);
  const commit = await mergeBase(repository, tip, "HEAD");
  if (!commit) throw new InputError(`${subject} shares no history with HEAD`, FETCH);
  return { name, commit, reason };
}
