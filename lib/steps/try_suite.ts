import { type CheckRun, hasSummary, howItFailed } from "../proof/check_run.ts";
import { failedTests } from "../proof/failures.ts";
import { scratchAdvice } from "../proof/scratch_advice.ts";
import type { Trees } from "../tree/trees.ts";
import type { Contract } from "../job/contract.ts";
import { type Execution, type JobPaths, runAtRoot, withJobRunner } from "../job/job_runner.ts";

export interface SuiteTrial {
  warnings: string[];
  atFreeze?: Contract["suite_at_freeze"];
}

function warning(what: string, run: CheckRun, where: string, advice: string): string[] {
  return [
    [`${what} ${howItFailed(run)}${where}`, run.tail.replace(/^(?=.)/gm, "    | "), advice].filter(Boolean)
      .join("\n"),
  ];
}

function unwrittenResults({ results }: Contract, run: CheckRun): string[] {
  return results && !run.report.isFromFiles ? [`The suite wrote no JUnit XML or TAP to ${results.join(" or ")}`] : [];
}

/** Runs the suite at the freeze as the gate will run it, so that trouble shows before the work and not after. */
export async function trySuite(
  job: JobPaths,
  trees: Trees,
  execution: Execution & { dryRun?: boolean },
): Promise<SuiteTrial> {
  const { suite, mode, in_place, frozen } = job.contract;
  if (suite === undefined || mode === "known") return { warnings: [] };
  const probe = { command: suite, label: "Trying the suite" };
  const oldFailures = "Tests that fail now will not fail the gate, and will be listed as exceptions.";
  if (in_place) {
    const run = (await runAtRoot(job, [probe], execution))[0]!;
    const atFreeze = { summary: hasSummary(run), failed: failedTests(run).map(({ id }) => id) };
    return {
      atFreeze,
      warnings: run.passed
        ? unwrittenResults(job.contract, run)
        : warning("The suite", run, "", atFreeze.failed.length > 0 ? oldFailures : ""),
    };
  }
  return withJobRunner(job, trees, frozen.tree, execution, async (runner) => {
    const run = await runner.runOne(frozen.tree, probe);
    const setup = runner.failedSetup(frozen.tree);
    const where = " in the scratch tree";
    if (setup) {
      return {
        warnings: warning(
          "--setup",
          setup,
          where,
          execution.dryRun
            ? "Fix it before you freeze the job."
            : "Fix it with `lc amend --setup <command> --reason <why>`.",
        ),
      };
    }
    if (run.passed) return { warnings: unwrittenResults(job.contract, run) };
    // Before the freeze the cure is a flag of init, which unlike an amendment is no exception.
    const advice = `If it passes in your tree: ${
      scratchAdvice(runner.leftOut, run, execution.dryRun ? "" : undefined)
    }.`;
    return {
      warnings: warning(
        "The suite",
        run,
        where,
        failedTests(run).length > 0 ? `${oldFailures}\n${advice}` : advice,
      ),
    };
  });
}
