import type { Job } from "../../job/job.ts";
import { unlessBlind } from "../../proof/blind_search.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { checkEdits } from "../../proof/overlay.ts";
import { whatDidNotLoad } from "../unloaded_check.ts";
import type { CommandPlan, Scratch } from "../plan.ts";
import { type AuditCheckRun, auditRegressed, checkNotLoaded } from "../rules/audit_checks.ts";
import type { Stage } from "../stage.ts";
import { passesNow, removalsOf } from "./passes_now.ts";

/** In an audit, did each failing check get as far as the code? */
export const loadedChecks: Stage<CommandPlan, { id: string; location?: string; run: CheckRun }[]> = {
  observe: ({ mode }, earlier) =>
    mode === "known"
      ? earlier.seenBy(passesNow)?.proofs
        .filter(({ proof, run }) => proof.verdict !== "PASS" && whatDidNotLoad(run, proof.claim) === "check")
        .map(({ proof: { id, location }, run }) => ({ id, location, run }))
      : undefined,
  rules: [checkNotLoaded],
};

/** Head with the check files that the job edited or removed put back. Undefined where it left them all alone. */
async function withOldChecks({ runner: { trees }, checkFiles, base, head }: Scratch): Promise<string | undefined> {
  const edits = (await checkEdits(trees, checkFiles.base, base, head)).filter(([, content]) => content !== undefined);
  return edits.length > 0 ? trees.compose(head, edits) : undefined;
}

/** Do the checks that passed in the audit behind this job still pass, also as they were written then? */
export const auditChecks: Stage<CommandPlan & { job: Job }, AuditCheckRun[]> = {
  async observe(plan) {
    const { job: { contract: { audit_checks: checks } }, scratch } = plan;
    if (!checks) return undefined;
    const probes = checks.map(({ id, command }) => ({ command, label: `The audit's check of ${id}` }));
    const ran = await plan.runOnHead(probes);
    const onHead = await Promise.all(ran.map((run) => unlessBlind(run, removalsOf(plan))));
    const restored = scratch && await withOldChecks(scratch);
    const withOld = restored ? await scratch.runner.run(restored, probes) : [];
    const seen: AuditCheckRun[] = [];
    for (const [at, { id, claim }] of checks.entries()) {
      const run: CheckRun = onHead[at]!.passed ? withOld[at] ?? onHead[at]! : onHead[at]!;
      const onBase = run.passed ? undefined : await scratch?.runner.runOne(scratch.base, probes[at]!);
      seen.push({ id, claim, run, usesOldChecks: onHead[at]!.passed, failedBefore: onBase?.passed === false });
    }
    return seen;
  },
  rules: [auditRegressed],
  note: (checks) => ({
    remarks: [`${checks.filter(({ run }) => run.passed).length} of ${checks.length} audit passes hold`],
    exceptions: checks.filter(({ failedBefore }) => failedBefore).map(({ id }) => (
      { kind: "old-failure", message: `The audit's check of ${id} already failed before the work` }
    )),
  }),
};
