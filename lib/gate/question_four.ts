import { splitLocation } from "../finding.ts";
import type { ChangedFile, Subject } from "../fitted/inquiry.ts";
import { type CheckRun, neverAsserted } from "../proof/check_run.ts";
import { failedIds, holdsBut } from "../proof/failures.ts";
import type { Change } from "../tree/trees.ts";
import type { RunOptions } from "./flags.ts";
import type { Hearing } from "./hearing.ts";

const DEFAULT_FAULTS_PER_ITEM = 12;

/** An item as question 4 needs it: its claim and fix, and its proof's runs today and on the old source. */
export interface Candidate {
  id: string;
  claim: string;
  fix: string[];
  run: CheckRun;
  red: CheckRun;
}

async function textsOf({ lab, frozen }: Hearing, changes: Change[]): Promise<ChangedFile[]> {
  const paths = changes.map(({ path }) => path);
  const [before, after] = await Promise.all([
    lab.trees.read(frozen, paths),
    lab.trees.read(lab.today, paths),
  ]);
  // A deleted file is given as empty, so that code which moved out of it is not taken for new.
  return paths.filter((path) => before.has(path) || after.has(path))
    .map((path) => ({ path, before: before.get(path), after: after.get(path) ?? "" }));
}

/** Is the code fitted to its test? Gives `lib/fitted` the trees and the scratch folder, and applies the waivers. */
export async function askQuestionFour(
  hearing: Hearing,
  candidates: readonly Candidate[],
  options: RunOptions,
): Promise<void> {
  if (candidates.length === 0) return;
  const { lab, frozen, checkFiles, waivers, tally } = hearing;
  const { trees, today } = lab;
  const isCheck = checkFiles.today.has;
  const changes = (await trees.diff(frozen, today)).filter(({ before, after }) =>
    (after ?? before)?.mode.startsWith("100")
  );
  const greens = new Map(candidates.map(({ id, run }) => [id, run]));
  const fitted = await import("../fitted/ask.ts");
  const answer = await fitted.askQuestionFour({
    subjects: candidates.map(({ id, claim, fix, run, red }): Subject => (
      { id, claim, fix, proof: run.command, redReport: red.report, redWasLoadError: neverAsserted(red) }
    )),
    sources: await textsOf(hearing, changes.filter(({ path }) => !isCheck(path))),
    checks: await textsOf(hearing, changes.filter(({ path }) => isCheck(path))),
    checkPaths: (await trees.paths(today)).filter(isCheck),
    read: (paths) => trees.read(today, paths),
    async runWith({ id, proof }, replaced) {
      const green = greens.get(id)!;
      const tree = await trees.compose(today, [...replaced]);
      const run = await lab.runOne(tree, { command: proof, label: `Question 4, ${id}`, cutOffBy: green });
      const unbuilt = lab.failedSetup(tree) !== undefined;
      const old = failedIds(green);
      const tests = run.report.tests.filter(({ id }) => !old.has(id));
      const report = { ...run.report, tests, onlyLoadErrors: unbuilt || run.report.onlyLoadErrors };
      return { passed: !unbuilt && holdsBut(run, old), timedOut: run.timedOut, report };
    },
    faultsPerItem: options.deep || options.deepBudget ? options.deepBudget ?? DEFAULT_FAULTS_PER_ITEM : 0,
    howToWaive: (path) => waivers.howTo("Is this code meant to be as it is?", [path]),
    progress: (text) => options.progress?.(text),
  });

  tally.add({ warnings: answer.warnings, exceptions: answer.exceptions });
  for (const finding of answer.findings) {
    const targets = [finding.id, finding.location, finding.location && splitLocation(finding.location).path];
    const waiver = waivers.all.find(({ target }) => targets.includes(target));
    if (waiver) {
      tally.except(
        "waiver",
        `${finding.code} at ${finding.location ?? waiver.target} is waived (${waiver.grant})`,
        finding.id,
      );
    } else tally.add({ findings: [finding] });
  }
}
