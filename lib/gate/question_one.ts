import { type CheckRun, hasSummary, howItFailed, observed } from "../proof/check_run.ts";
import { failedIds, failedTests, holdsBut } from "../proof/failures.ts";
import { shellQuote } from "../shell.ts";
import { shorten } from "../words.ts";
import type { Provable } from "./check_records.ts";
import type { Hearing } from "./hearing.ts";
import { failProof, judgeCheck, proofProbes } from "./replay.ts";
import { judgeSuite } from "./suite.ts";
import { detailOf } from "./tally.ts";

export interface Today {
  /** The items whose proof passes, each with that run. */
  passing: (Provable & { run: CheckRun })[];
  /** The runs of the oracle and the suite, where they hold. */
  oracle?: CheckRun;
  suite?: CheckRun;
}

export interface Commands {
  items: readonly Provable[];
  oracle?: string;
  suite?: string;
  /** The tree on which `lc green` saw an item's proof pass in the user's own folder. */
  greenTree?(item: Provable): string | undefined;
}

/** The frozen source with the frozen checks. It may hang on an old bug, so it is cut off. */
export function runAtFreeze({ lab, frozen }: Hearing, today: CheckRun): Promise<CheckRun> {
  return lab.runOne(frozen, { command: today.command, label: "The frozen tree", cutOffBy: today });
}

/** Whether the very files on which a proof passed for the user fail it here. Asking so writes nothing to their tree. */
async function failsOnlyInScratch(
  { lab }: Hearing,
  item: Provable,
  greenTree: string | undefined,
): Promise<boolean> {
  if (!greenTree || !await lab.trees.has(greenTree)) return false;
  return !(await lab.runOne(greenTree, { command: item.command, label: `${item.id} as it was at its green` }))
    .passed;
}

async function explainFailure(
  hearing: Hearing,
  item: Provable,
  run: CheckRun,
  greenTree: string | undefined,
): Promise<void> {
  const { id, standing: { location } } = item;
  const advice = hearing.advice(run);
  if (!run.timedOut && await failsOnlyInScratch(hearing, item, greenTree)) {
    const message = `The proof \`${
      shorten(run.command)
    }\` passed in your tree, and on the same files in the scratch tree it ${howItFailed(run)}`;
    return hearing.tally.fail("fails-in-scratch", {
      id,
      message,
      detail: detailOf(run),
      hint: `Note that ${advice}`,
      location,
    });
  }
  failProof(
    item,
    run,
    hearing.tally,
    `Run \`lc green ${shellQuote(id)}\` once it is mended. If it passes in your tree: ${advice}`,
  );
}

/** Does it hold? Today's source with today's checks. Undefined where the tree could not be set up. */
export async function askQuestionOne(
  hearing: Hearing,
  { items, oracle, suite, greenTree }: Commands,
): Promise<Today | undefined> {
  const { lab, tally } = hearing;
  const whole = Object.entries({ oracle, suite }).flatMap(([name, command]) =>
    command ? [{ command, label: `Question 1, the ${name}` }] : []
  );
  if (items.length + whole.length === 0) return { passing: [] };
  await lab.enter(lab.today);
  const setup = lab.failedSetup(lab.today);
  if (setup) {
    const message = `--setup \`${shorten(setup.command)}\` ${howItFailed(setup)} in the scratch tree`;
    tally.fail("setup-failed", {
      message,
      detail: detailOf(setup),
      hint: `Mend it. If it works in your tree: ${hearing.advice(setup)}`,
    });
    return undefined;
  }
  const runs = await lab.run(lab.today, [...proofProbes(items, "Question 1"), ...whole]);
  const [oracleRun, suiteRun] = [oracle, suite].map((wanted) => runs.find(({ command }) => command === wanted));

  const today: Today = { passing: [] };
  const explained = new Set<string>();
  for (const [at, item] of items.entries()) {
    const run = runs[at]!;
    tally.sawProof(item.id, observed("today", run));
    if (run.passed) today.passing.push({ ...item, run });
    else await explainFailure(hearing, item, run, greenTree?.(item));
    for (const { id } of failedTests(run)) explained.add(id);
  }
  if (oracleRun && !oracleRun.passed && holdsBut(oracleRun, explained)) {
    tally.sawCheck("oracle", "today", oracleRun);
    tally.remarks.push("oracle red");
  } else if (oracleRun) {
    const hint = `Finish the work until it passes. If it passes in your tree: ${hearing.advice(oracleRun)}`;
    if (judgeCheck("oracle", oracleRun, tally, hint)) today.oracle = oracleRun;
  }
  if (suiteRun) {
    const atFreeze = suiteRun.passed && hasSummary(suiteRun) ? undefined : await runAtFreeze(hearing, suiteRun);
    const baseline = {
      failed: atFreeze ? failedIds(atFreeze) : new Set<string>(),
      summary: atFreeze ? hasSummary(atFreeze) : true,
    };
    if (judgeSuite(suiteRun, baseline, explained, tally, hearing.advice(suiteRun))) today.suite = suiteRun;
  }
  return today;
}
