import { jobTests, type Versions } from "../../challenge/job_tests.ts";
import { treesWithBases } from "../../gate/plans/job_commands.ts";
import { itemOf, type Job } from "../../job/job.ts";
import { checkFilesOf } from "../../job/job_runner.ts";
import { followUpstream } from "../../job/upstream.ts";
import { citedPath } from "../../ledger/citation.ts";
import { settles } from "../../ledger/rows.ts";
import { inlineTestEdits } from "../../proof/overlay.ts";
import type { Edit, Trees } from "../../tree/trees.ts";
import type { BriefFacts } from "./brief.ts";

/** What reviewers get to see of a job's work. */
export interface Material extends Versions {
  trees: Trees;
  /** Head, with the tests that base had. */
  withOldTests: string;
  /** The job's own tests. */
  tests: string[];
  source: BriefFacts["source"];
}

export async function materialOf(asFrozen: Job): Promise<Material> {
  const job = await followUpstream(asFrozen);
  const trees = await treesWithBases(job);
  const [base, { tree: head }] = [job.contract.frozen.tree, await trees.snapshot()];
  const versions = { base, head, checkFiles: await checkFilesOf(job, trees, [base, head]) };
  const checks = versions.checkFiles.head;
  const tests = await jobTests(trees, versions);
  const withOldTests = await trees.compose(head, [
    ...tests.map(({ path, before }): Edit => [path, before]),
    ...await inlineTestEdits(trees, checks, base, head, { ofNewFiles: true }),
  ]);
  const paths = (await trees.diff(base, withOldTests)).map(({ path }) => path)
    .filter((path) => !checks.has(path) && !checks.documents.includes(path));
  const [before, after] = await Promise.all([trees.read(base, paths), trees.read(withOldTests, paths)]);
  const source = paths.filter((path) => before.has(path) || after.has(path))
    .map((path) => ({ path, before: before.get(path) ?? "", after: after.get(path) ?? "" }));
  return { ...versions, trees, withOldTests, tests: tests.map(({ path }) => path), source };
}

export function factsFor(job: Job, id: string, { source }: Material): BriefFacts {
  const { claim = "", src, raw: { value: { section, body } }, latest } = itemOf(job, id);
  const own = new Set(latest?.fix.map(citedPath));
  const labelled = (label: string, text: unknown): string[] =>
    typeof text === "string" && text ? [`${label}: ${text}`] : [];
  const decisions = job.ledger.decisions.filter((decision) => settles(decision, id));
  return {
    id,
    claim,
    context: [
      ...labelled("From", src),
      ...labelled("Section", section),
      ...labelled("Details", body),
      ...decisions.flatMap(({ question, resolution }) => labelled("Decided", `${question} ${resolution}`)),
    ],
    source: source.toSorted((a, b) => Number(own.has(b.path)) - Number(own.has(a.path))),
    suite: job.contract.suite ?? job.contract.oracle,
  };
}
