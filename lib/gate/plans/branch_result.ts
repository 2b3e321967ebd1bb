// A branch's outcome as a result. Its one item stands for the whole change.
import { changedAssertions } from "../../branch/changed_assertions.ts";
import type { ChangeKind } from "../../branch/change_kind.ts";
import { type Finding, splitLocation } from "../../finding.ts";
import { failedTests } from "../../proof/failures.ts";
import type { ChangedAssertion, Conclusion } from "../../result.ts";
import { conclude, type ResultOutline } from "../conclude.ts";
import type { Presentation } from "../options.ts";
import type { Outcome } from "../pipeline.ts";
import type { Claim, ScratchPlan } from "../plan.ts";
import { OLD_CHECKS_BROKEN } from "../rules/old_tests_pass.ts";
import type { Stage } from "../stage.ts";
import { oldTestsPass } from "../stages/old_tests_pass.ts";
import { passesNow } from "../stages/passes_now.ts";
import { changedFiles } from "../stages/read_work.ts";
import { tickedBoxes } from "../stages/ticks.ts";
import type { BranchTerms } from "./branch_terms.ts";

const REMARKS: Record<ChangeKind, string[]> = {
  code: [],
  tests: ["no code changed"],
  neither: ["no code or tests changed"],
};

/** It judges nothing: the report shows these whether or not a waiver covers them. */
export const editedAssertions: Stage<ScratchPlan, ChangedAssertion[]> = {
  always: true,
  async observe({ scratch }, earlier) {
    const { oldForms, restored } = earlier.seenBy(oldTestsPass) ?? {};
    const failed = [...restored?.regressions.tests ?? [], ...oldForms?.failed ?? []];
    return changedAssertions(await changedFiles(scratch), scratch.checkFiles.base.has, failed);
  },
  rules: [],
};

/** A review shows a finding at a line of head. That of an old test's failure is a line of base. */
function atItsLine(finding: Finding, outcome: Outcome): Finding {
  if (finding.code === "suite-failed") {
    const { run, baseline } = outcome.seenBy(passesNow)!.suite!;
    const broken = failedTests(run).find(({ id }) => !baseline.failed.has(id));
    return { ...finding, location: broken?.failure?.place ?? broken?.file };
  }
  const edit = finding.code === OLD_CHECKS_BROKEN.code &&
    outcome.seenBy(editedAssertions)?.find(({ location }) => splitLocation(location).path === finding.location);
  return edit ? { ...finding, location: edit.location } : finding;
}

export function concludeBranch(
  { trees, target, inForce: { suite: proof } }: BranchTerms,
  { id, fix, kind }: Claim & { kind: ChangeKind },
  outcome: Outcome,
  presentation: Presentation,
): Conclusion {
  const claim = `The changes since ${target.name}`;
  const outline: ResultOutline = {
    mode: "done",
    groupBy: "section",
    items: [
      { id, claim, group: "", verdict: "PASS", finished: true, proof, evidence: [], fix, docSaysDone: false, runs: [] },
    ],
    wholeItem: id,
    decisions: [],
    metrics: [],
    notes: [],
    remarks: [...REMARKS[kind], `base ${target.commit.slice(0, 12)}`],
  };
  const located = (findings: Finding[]): Finding[] => findings.map((finding) => atItsLine(finding, outcome));
  const { result, diff } = conclude(
    outline,
    { ...outcome, findings: located(outcome.findings), warnings: located(outcome.warnings) },
    { ...presentation, headline: presentation.headline ?? claim },
  );
  const branch = {
    base: target.name,
    commit: target.commit,
    changedAssertions: outcome.seenBy(editedAssertions) ?? [],
  };
  const ticks = outcome.seenBy(tickedBoxes)?.ticks ?? [];
  return { result: { ...result, branch, ticks }, diff, prefix: trees.repository.prefix };
}
