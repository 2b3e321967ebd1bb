// This folder runs a challenge, which is a second test of a claim, apart from the worker's own tests.
import type { ChallengeFile, ChallengeTerms } from "../job/challenges.ts";
import type { CheckFiles, Checks } from "../proof/check_files.ts";
import { type CheckRun, hasSummary, howItFailed, neverAsserted } from "../proof/check_run.ts";
import { WAYS_TO_AVOID_TESTS } from "../proof/failures.ts";
import type { TreeRunner } from "../proof/tree_runner.ts";
import type { Edit, Trees } from "../tree/trees.ts";
import { count } from "../words.ts";
import { jobTests, type Versions } from "./job_tests.ts";

export interface ChallengeCheck {
  item: string;
  command: string;
  files: (ChallengeFile & { bytes: Uint8Array })[];
}

/** A challenge's run on head. */
export interface ChallengeRun {
  run: CheckRun;
  /** The tree that it ran on. */
  tree: string;
  /** Builds the same without its files, which few runs need. */
  treeWithout(): Promise<string>;
  /** The job's, with the challenge's files among them. */
  checkFiles: CheckFiles;
}

export type ChallengeTrees = Versions & { runner: TreeRunner };

async function editsOf({ store }: Trees, files: ChallengeCheck["files"]): Promise<Edit[]> {
  return await Promise.all(files.map(async ({ path, bytes, executable }): Promise<Edit> => {
    const blob = await store.git(["hash-object", "-w", "--no-filters", "--stdin"], { stdin: bytes });
    return [path, { mode: executable ? "100755" : "100644", blob }];
  }));
}

/** The first of its files that would take the place of source. One that lies in the work tree as it is replaces nothing. */
export async function replacedSource(
  { runner: { trees }, base, head, checkFiles }: ChallengeTrees,
  { files }: ChallengeCheck,
): Promise<string | undefined> {
  const others = files.filter(({ path }) => !checkFiles.base.has(path));
  if (others.length === 0) return undefined;
  const old = new Set(await trees.paths(base));
  const changes = await trees.diff(head, await trees.compose(head, await editsOf(trees, others)));
  return others.find(({ path }) => old.has(path))?.path ?? changes.find(({ before }) => before)?.path;
}

/**
 * Runs a challenge on head without the job's own tests, so that a command which runs every test still speaks for the
 * challenge alone. Where the other tests do not compile without those, they stay, if the command leaves them out.
 */
export async function runChallenge(
  site: ChallengeTrees,
  { item, command, files }: ChallengeCheck,
): Promise<ChallengeRun> {
  const { runner, head } = site;
  const { trees } = runner;
  const laid = await editsOf(trees, files);
  const widened = (checks: Checks): Checks => ({
    ...checks,
    has: (path) => checks.has(path) || files.some((file) => file.path === path),
  });
  const checkFiles = { ...site.checkFiles, head: widened(site.checkFiles.head) };
  // These trees stand for head.
  const probe = { command, label: `The challenge of ${item}`, fresh: true };
  // The file may still lie in the work tree, where it was written.
  const withoutFiles = async (tree: string): Promise<string> => {
    const isNew = new Set((await trees.diff(site.base, tree)).filter(({ before }) => !before).map(({ path }) => path));
    return trees.compose(tree, laid.flatMap(([path]): Edit[] => isNew.has(path) ? [[path, undefined]] : []));
  };
  const runOn = async (tree: string): Promise<ChallengeRun> => {
    const withFiles = await trees.compose(tree, laid);
    const first = await runner.runOne(withFiles, probe);
    return {
      run: neverAsserted(first) ? first : await runner.retry(withFiles, probe),
      tree: withFiles,
      treeWithout: () => withoutFiles(tree),
      checkFiles,
    };
  };
  const blind = await trees.compose(head, (await jobTests(trees, site)).map(({ path }): Edit => [path, undefined]));
  const apart = await runOn(blind);
  if (!neverAsserted(apart.run) || files.length === 0) return apart;
  const beside = await runOn(head);
  if (neverAsserted(beside.run)) return apart;
  return neverAsserted(await runner.runOne(await beside.treeWithout(), probe)) ? beside : apart;
}

export const FLAKY = "fails on one run and does better on the next";

/** Why a challenge does not hold, to follow "the challenge". `tests` is what its runner counted when it first failed. */
export function whyFailing(run: CheckRun, tests: ChallengeTerms["tests"]): string | undefined {
  if (!run.passed) return howItFailed(run);
  if (run.flaky) return FLAKY;
  if (!tests) return undefined;
  if (!hasSummary(run)) return WAYS_TO_AVOID_TESTS["no-summary"];
  if (run.report.skipped > tests.skipped) return WAYS_TO_AVOID_TESTS.skipped;
  const { passed, countsPackages } = run.report;
  return passed < tests.own && !countsPackages ? `passes ${count(passed, "test")} of its ${tests.own}` : undefined;
}
