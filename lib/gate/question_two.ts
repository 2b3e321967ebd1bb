import { baseTreeOf, type Job, lastRun } from "../job/job.ts";
import { splitWork, type Work } from "../job/work.ts";
import { type CheckRun, observed } from "../proof/check_run.ts";
import { neverRedHint } from "../proof/never_red.ts";
import { withChecksOf } from "../proof/transplant.ts";
import { shorten } from "../words.ts";
import type { Provable } from "./check_records.ts";
import { failDodged, failIfDodged } from "./dodging.ts";
import type { Hearing } from "./hearing.ts";
import { judgeExcuse, lostItsSummary } from "./judge_proof.ts";
import type { Today } from "./question_one.ts";
import { findSharedTests } from "./shared_tests.ts";
import type { Tally } from "./tally.ts";

/** An item whose proof passes today and does not on its old source. */
export interface Proven extends Provable {
  run: CheckRun;
  red: CheckRun;
}

type Passing = Today["passing"][number];

function failNeverRed(
  job: Job,
  { id, command, standing: { location } }: Passing,
  work: Work,
  tally: Tally,
): void {
  const wasRed = lastRun(job, id, "red", command)
    ? ". It was recorded red, so it has been weakened since, was red for another reason, or may be reading your tree " +
      "and not the scratch tree, through an absolute path or an install that points there"
    : "";
  tally.fail("never-red", {
    id,
    message: `The proof \`${shorten(command)}\` also passes on the frozen source${wasRed}`,
    hint: neverRedHint(id, command, work.checks.filter(work.checkFiles.mayBeDeliverable)),
    location,
  });
}

async function askOracle(hearing: Hearing, today: CheckRun, hasProven: boolean): Promise<void> {
  const { lab, frozen, checkFiles, tally } = hearing;
  const tree = await withChecksOf(lab.trees, checkFiles.today, lab.today, frozen);
  const old = await lab.runOne(tree, {
    command: today.command,
    label: "Question 2, the oracle",
    cutOffBy: today,
  });
  tally.sawCheck("oracle", "frozen", old);
  const faulted = tally.findings.some(({ code }) => code === "never-red" || code === "tests-dodged");
  if (faulted || await failIfDodged(hearing, { name: "oracle" }, old, today)) return;
  if (!old.passed) return;
  const finding = {
    message: `The oracle \`${shorten(today.command)}\` also passes on the frozen source`,
    hint: "Add a test that it runs and that fails without the work. A command that only has to stay green is a --suite",
  };
  // Where every item is an exception, nothing claims to have turned it green.
  if (hasProven) tally.fail("oracle-never-red", finding);
  else tally.warn("oracle-never-red", finding);
}

/** Could it have failed? The frozen source with today's checks. */
export async function askQuestionTwo(hearing: Hearing, job: Job, today: Today): Promise<Proven[]> {
  const { lab, checkFiles, tally } = hearing;
  const proven: Proven[] = [];
  for (const [base, items] of Map.groupBy(today.passing, ({ id }) => baseTreeOf(job, id))) {
    const work = await splitWork(lab.trees, checkFiles, base, lab.today);
    const tree = await withChecksOf(lab.trees, checkFiles.today, lab.today, base);
    const asked = items.filter(({ standing }) => standing.excuse !== "check-only");
    const runs = await lab.run(
      tree,
      asked.map(({ id, command, run }) => ({ command, label: `Question 2, ${id}`, cutOffBy: run })),
    );
    const olds = new Map(asked.map(({ id }, at) => [id, runs[at]!]));
    for (const item of items) {
      const old = olds.get(item.id);
      if (old) tally.sawProof(item.id, observed("frozen", old));
      const checked = { name: "proof", id: item.id, location: item.standing.location } as const;
      if (lostItsSummary(job, item, item.run)) failDodged(checked, item.run, "no-summary", tally);
      else if (old && await failIfDodged(hearing, checked, old, item.run)) continue;
      else if (item.standing.excuse || !old) judgeExcuse(job, item, tally, old, work);
      else if (old.passed) failNeverRed(job, item, work, tally);
      else proven.push({ ...item, red: old });
    }
  }
  const own = findSharedTests(proven, (id) => baseTreeOf(job, id), tally);
  for (const { id } of own) tally.basis.set(id, "red-green");
  const claimsRed = own.some(({ id }) => baseTreeOf(job, id) === hearing.frozen);
  if (today.oracle) await askOracle(hearing, today.oracle, claimsRed);
  return own;
}
