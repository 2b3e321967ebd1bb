import { type CheckRun, hasSummary, howItFailed } from "../proof/check_run.ts";
import { failedTests, holdsBut, testName, testNames } from "../proof/failures.ts";
import { shorten } from "../words.ts";
import { failDodged } from "./dodging.ts";
import { detailOf, type Tally } from "./tally.ts";

/** How the suite did on the frozen source. */
export interface Baseline {
  failed: ReadonlySet<string>;
  summary: boolean;
}

/**
 * Question 1 for the suite, which may keep failing where it failed at the freeze. `explained` are the tests
 * that a finding on a proof has already reported.
 */
export function judgeSuite(
  run: CheckRun,
  baseline: Baseline,
  explained: ReadonlySet<string>,
  tally: Tally,
  advice = "",
): boolean {
  tally.sawCheck("suite", "today", run);
  const holds = holdsBut(run, baseline.failed);
  const dodged = holds && baseline.summary && !hasSummary(run);
  tally.remarks.push(
    run.passed && !dodged ? "suite green" : holds && !dodged ? "suite no worse" : "suite red",
  );
  if (dodged) failDodged({ name: "suite" }, run, "no-summary", tally);
  else if (holds) {
    for (const test of run.passed ? [] : failedTests(run)) {
      tally.except("old-failure", `${testName(test)} already failed at the freeze`);
    }
  } else if (!holdsBut(run, new Set([...baseline.failed, ...explained]))) {
    const broken = failedTests(run).filter(({ id }) => !baseline.failed.has(id));
    tally.fail("suite-failed", {
      message: `The suite \`${shorten(run.command)}\` ${
        broken.length > 0 ? `fails in ${testNames(broken)}` : howItFailed(run)
      }`,
      detail: detailOf(run),
      hint: `Mend what broke.${advice && ` If it passes in your tree: ${advice}`}`,
    });
  }
  return holds && !dodged;
}
