import { type Job, lastRun } from "../job/job.ts";
import { runAtRoot } from "../job/job_lab.ts";
import { observed } from "../proof/check_run.ts";
import { failedTests } from "../proof/failures.ts";
import { shellQuote } from "../shell.ts";
import { failDodged } from "./dodging.ts";
import type { RunOptions } from "./flags.ts";
import { judgeExcuse, lostItsSummary } from "./judge_proof.ts";
import type { Commands } from "./question_one.ts";
import { failProof, judgeCheck, judgeReplays, proofProbes } from "./replay.ts";
import { judgeSuite } from "./suite.ts";
import type { Tally } from "./tally.ts";

/** Runs a job's commands in the user's tree: for an audit, and for a job frozen with `--in-place`. */
export async function askInPlace(
  job: Job,
  { items, oracle, suite }: Commands,
  options: RunOptions,
  tally: Tally,
): Promise<void> {
  const { mode, suite_at_freeze: atFreeze } = job.contract;
  const whole = [oracle, suite].flatMap((command) => command ? [{ command, label: "The whole job" }] : []);
  const runs = await runAtRoot(job, [...proofProbes(items, "Question 1"), ...whole], options);
  if (mode === "known") judgeReplays(mode, items, runs, tally);
  const explained = new Set<string>();
  for (const [at, item] of mode === "done" ? items.entries() : []) {
    const { id, command, standing: { excuse, location } } = item;
    const run = runs[at]!;
    tally.sawProof(id, observed("today", run));
    for (const test of failedTests(run)) explained.add(test.id);
    if (!run.passed) failProof(item, run, tally, `Run \`lc green ${shellQuote(id)}\` once it is mended`);
    else if (lostItsSummary(job, item, run)) {
      failDodged({ name: "proof", id, location }, run, "no-summary", tally);
    } else if (excuse) judgeExcuse(job, item, tally);
    else if (lastRun(job, id, "red", command) && lastRun(job, id, "green", command)) {
      tally.basis.set(id, "red-green");
    } else {
      const step = lastRun(job, id, "red", command)
        ? `green ${shellQuote(id)}`
        : `red ${shellQuote(id)} -- ${shellQuote(command)}`;
      const message = "This job runs in place, and lc has not seen this proof go from red to green";
      tally.fail("no-red", {
        id,
        message,
        hint: `Run \`lc ${step}\`; for a red, undo the change for a moment`,
        location,
      });
    }
  }
  const [oracleRun, suiteRun] = [oracle, suite].map((wanted) => runs.find(({ command }) => command === wanted));
  if (oracleRun) judgeCheck("oracle", oracleRun, tally);
  if (suiteRun) {
    judgeSuite(
      suiteRun,
      { failed: new Set(atFreeze?.failed), summary: atFreeze?.summary ?? false },
      explained,
      tally,
    );
  }
}
