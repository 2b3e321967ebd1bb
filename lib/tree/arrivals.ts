// Which commits of the default branch have reached this one since a job's freeze, and are not the job's own work?
import { git, tryGit } from "../system/git.ts";
import type { TargetBranch } from "./default_branch.ts";
import { commitOf, mergeBase, type Repository } from "./repository.ts";

/** What tells a job's commits from those of others. Paths are from the top. */
export interface JobTraces {
  frozenCommit: string;
  frozenOnSideBranch: boolean;
  folder: string;
  /** The files that its verdicts give as evidence. */
  evidence: readonly string[];
}

export interface Arrivals {
  count: number;
  /** Those that no other of them follows. */
  tips: string[];
}

interface Commit {
  id: string;
  parents: string[];
  author: string;
}

/** Parents first. */
async function listCommits({ top }: Repository, range: string[], paths: readonly string[] = []): Promise<Commit[]> {
  const args = ["rev-list", "--topo-order", "--reverse", "--parents", "--format=<%ae", "--stdin"];
  const stdin = [...range, ...paths.length > 0 ? ["--", ...paths] : [], ""].join("\n");
  const listed = await git(["--literal-pathspecs", ...args], { cwd: top, stdin });
  return Array.from(listed.matchAll(/^commit (\w+)(.*)\n<(.*)/gm), ([, id, parents, author]) => (
    { id: id!, parents: parents!.split(" ").filter(Boolean), author: author!.toLowerCase() }
  ));
}

async function thoseHolding({ top }: Repository, commits: readonly string[], folder: string): Promise<Set<string>> {
  const stdin = commits.map((commit) => `${commit}:${folder}\n`).join("");
  const types = (await git(["cat-file", "--batch-check=%(objecttype)"], { cwd: top, stdin })).split("\n");
  return new Set(commits.filter((_, at) => types[at] === "tree"));
}

/** Whoever committed the job's folder, and whoever works here. */
async function workersOn(repository: Repository, { frozenCommit, folder }: JobTraces): Promise<Set<string>> {
  const commits = await listCommits(repository, ["HEAD", `^${frozenCommit}`], [folder]);
  const here = Deno.env.get("GIT_AUTHOR_EMAIL") ??
    (await tryGit(["config", "user.email"], { cwd: repository.top })).stdout;
  return new Set([...commits.map(({ author }) => author), here.trim().toLowerCase()]);
}

/**
 * A commit that holds the job's folder is the job's, and so is all that follows it. A worker's commit can also reach
 * the default branch without that folder. It is taken for the job's where the work is done on that branch, or where
 * it may have been merged into it and touches the job's evidence.
 */
export async function findArrivals(repository: Repository, target: TargetBranch, job: JobTraces): Promise<Arrivals> {
  const [head = "", merging] = await Promise.all(["HEAD", "MERGE_HEAD"].map((name) => commitOf(repository, name)));
  const newest = await mergeBase(repository, target.ref, head, ...merging ? [merging] : []);
  const range = [newest ?? job.frozenCommit, `^${job.frozenCommit}`];
  const commits = range[0] === job.frozenCommit ? [] : await listCommits(repository, range);
  if (commits.length === 0) return { count: 0, tips: [] };

  const [holding, workers, touching] = await Promise.all([
    thoseHolding(repository, [head, ...commits.map(({ id }) => id)], job.folder),
    workersOn(repository, job),
    job.evidence.length > 0 ? listCommits(repository, range, job.evidence) : [],
  ]);
  const hasLanded = holding.has(newest!);
  // Nothing of the job can have reached the default branch.
  const isApart = job.frozenOnSideBranch && !hasLanded && !target.isCheckedOut && newest !== head;
  // The worker commits on the default branch, and would leave no other sign.
  const isWorkedThere = hasLanded
    ? !job.frozenOnSideBranch
    : target.isCheckedOut && (!target.isRemote || !holding.has(head));
  const touchesEvidence = new Set(touching.map(({ id }) => id));
  const own = new Set(holding);
  for (const { id, parents, author } of commits) {
    const mayBeOwn = !isApart && workers.has(author) && (isWorkedThere || touchesEvidence.has(id));
    if (mayBeOwn || parents.some((parent) => own.has(parent))) own.add(id);
  }
  const arrived = commits.filter(({ id }) => !own.has(id));
  const followed = new Set(arrived.flatMap(({ parents }) => parents));
  return { count: arrived.length, tips: arrived.map(({ id }) => id).filter((id) => !followed.has(id)) };
}
