import { posix } from "node:path";
import type { Job } from "../../job/job.ts";
import { checkFilesOf } from "../../job/job_runner.ts";
import { citedPath } from "../../ledger/citation.ts";
import type { CheckFiles } from "../../proof/check_files.ts";
import type { Trees } from "../../tree/trees.ts";
import type { PlannedProof } from "../plan.ts";
import { noRed, type RecordedProof } from "../rules/recorded_red.ts";
import { howTestsWereSkipped } from "../rules/skipped_tests.ts";
import { type Stage, withoutErrors } from "../stage.ts";
import { proofsFailBefore } from "./fails_before.ts";

/** Nothing shows that a check which was edited after its green can still fail. Adding tests to a file is no such edit. */
async function editedChecksOf(
  { command, evidence, red, green }: PlannedProof,
  trees: Trees,
  head: string,
  checkFiles: CheckFiles,
): Promise<string[]> {
  if (!red || !green || !await trees.has(green.tree)) return [];
  const isOwn = (path: string): boolean =>
    command.includes(posix.parse(path).name) || evidence.map(citedPath).includes(path);
  const edited: string[] = [];
  for (const { path, before } of await trees.diff(green.tree, head)) {
    if (!before || !checkFiles.head.has(path) || !isOwn(path)) continue;
    if (checkFiles.isScript(path) || await trees.dropsLines(green.tree, head, path)) edited.push(path);
  }
  return edited;
}

/** For a job that runs in place, where the recorded reds stand in for questions 2 to 4. */
export const recordedRed: Stage<{ job: Job; trees: Trees }, RecordedProof[]> = {
  async observe({ job, trees }, earlier) {
    const { tree: head } = await trees.snapshot();
    const checkFiles = await checkFilesOf(job, trees, [head]);
    const proofs: RecordedProof[] = [];
    const checks = withoutErrors(earlier.seenBy(proofsFailBefore)?.checks ?? [], earlier);
    for (const { proof } of checks.filter((check) => !howTestsWereSkipped(check))) {
      if (proof && !proof.excuse) {
        proofs.push({ ...proof, editedChecks: await editedChecksOf(proof, trees, head, checkFiles) });
      }
    }
    return proofs;
  },
  rules: [noRed],
  note: (proofs) => ({
    items: proofs.filter(({ red, green }) => red && green).map(({ id }) => ({ id, basis: "red-green" })),
    exceptions: [{
      kind: "in-place",
      message: "The job runs in place, so the gate could not run the old code or the old tests, and relied on `lc red`",
    }],
  }),
};
