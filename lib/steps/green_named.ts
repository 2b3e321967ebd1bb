// `lc green --named`: tests that are named after items are their proofs, and one run of the suite serves them all.
import { InputError, Refusal } from "../errors.ts";
import type { Finding } from "../finding.ts";
import type { PlannedProof } from "../gate/plan.ts";
import { checkNamedGreens } from "../gate/plans/green.ts";
import { usesScratch, withHistory } from "../gate/plans/job_commands.ts";
import { openForStep } from "../job/find.ts";
import { baseTreeOf, itemOf, type Job } from "../job/job.ts";
import { loadJob } from "../job/load.ts";
import { openChallenges } from "../job/review.ts";
import { recordRun } from "../job/runs.ts";
import { takeOwnership } from "../job/session.ts";
import { statusOf } from "../job/status.ts";
import { followUpstream } from "../job/upstream.ts";
import { isSettledIn } from "../ledger/fold.ts";
import type { Changes } from "../proof/changes.ts";
import { type CheckRun, detailOf, hasSummary, howItFailed } from "../proof/check_run.ts";
import { failedTests, testNames } from "../proof/failures.ts";
import { ItemNames } from "../proof/item_names.ts";
import { namesItsPasses, passedNames } from "../proof/named_proof.ts";
import { controlsOf } from "../runners/controls.ts";
import { shellQuote } from "../shell.ts";
import { count, listSome } from "../words.ts";
import { changesOf, citations } from "./green_changes.ts";
import { checkVerdictOptions, recordVerdict, type VerdictOptions } from "./record_verdict.ts";
import { requireChallengesPass } from "./require_challenges.ts";
import { inconclusive, realProof, refusalAfter, requireMode, runStep, warningOf } from "./step.ts";

export interface NamedOptions extends Omit<VerdictOptions, "id"> {
  /** One item, which may be finished already. By default, all that are open. */
  id?: string;
  /** By default the suite, or else the oracle. */
  command?: string;
}

export interface NamedStep {
  job: string;
  summary: string;
  /** The items that went green, each with the tests that are now its proof. */
  green: { id: string; tests: string[] }[];
  /** Why other items that have named tests did not. */
  findings: Finding[];
  /** The open items that no test is named after. */
  unnamed: string[];
  warnings: string[];
  next: string;
}

const AGAIN = "lc green --named";

/** Refuses a run that does not say which tests passed, and names the flag with which it would. */
function requireNames(run: CheckRun): void {
  const { command, report } = run;
  const refusal = inconclusive(run);
  if (refusal) throw refusal;
  if (!run.passed && report.tests.length === 0 && report.passed === 0) {
    throw refusalAfter(run, `\`${command}\` ${howItFailed(run)}`, `Fix that, and run \`${AGAIN}\` again`);
  }
  if (hasSummary(run) && namesItsPasses(run)) return;
  const [runner = ""] = report.runners;
  const flag = controlsOf(report).namesPasses;
  const message = `\`${command}\` does not name the tests that pass`;
  if (!flag) {
    const hint = "Give each item a check of its own, with `lc green <id> -- <check>`. Or have the runner print " +
      `TAP or JUnit XML, and run \`${AGAIN} -- <that command>\``;
    throw new Refusal(message, hint);
  }
  const separator = /^npm (test|run)\b/.test(command) && !command.includes(" -- ") ? " --" : "";
  const isLast = /^(npm|pnpm|yarn) /.test(command) || command.split(/[;&|]/).at(-1)!.includes(runner);
  const verbose = isLast ? shellQuote(`${command}${separator} ${flag}`) : `<the suite with ${flag}>`;
  throw new Refusal(`${message}: ${runner} does so with ${flag}`, `Run \`${AGAIN} -- ${verbose}\``);
}

function commandFor({ contract, name }: Job, { command = contract.suite ?? contract.oracle }: NamedOptions): string {
  if (command === undefined) throw new InputError(`Job "${name}" has no suite`, `Run \`${AGAIN} -- <tests>\``);
  return realProof(command).command;
}

/** Gives what `step` refuses as a finding, so that the other items go on. */
async function refusalOf(id: string, code: string, step: () => unknown): Promise<Finding | undefined> {
  try {
    await step();
  } catch (error) {
    if (error instanceof Refusal) return { code, id, message: error.message, hint: error.hint ?? "" };
    throw error;
  }
}

/** Why items that seem to have no test may have one after all. */
function whyUnnamed(names: ItemNames, run: CheckRun, unnamed: readonly string[]): string[] {
  const open = new Set(unnamed);
  const shared = run.report.tests.filter((test) => names.itemsIn(test).some((id) => open.has(id)));
  const unloaded = open.size > 0 ? failedTests(run).filter(({ loadError }) => loadError) : [];
  return [
    ...shared.length > 0 ? [`A test that is named after several items proves none: ${testNames(shared)}`] : [],
    ...unloaded.length > 0
      ? [`Some tests did not load, so their names are not known:\n${detailOf(run, unloaded)}`]
      : [],
  ];
}

/** Records PASS for each of `proofs`, which share a base, whose tests pass on head and not on that base. */
async function recordGreens(
  job: Job,
  { proofs, changes, run }: { proofs: PlannedProof[]; changes: Changes; run: CheckRun },
  options: NamedOptions,
  step: NamedStep,
): Promise<void> {
  const cited = await citations(job, changes, { proof: proofs[0]!, redTree: undefined });
  for (const seen of await checkNamedGreens(job, { proofs, run, changes }, options)) {
    const { proof: { id, command }, onHead, onBase, warnings } = seen;
    const refusal = seen.refusal ??
      await refusalOf(id, "challenge-fails", () => requireChallengesPass(job, id, changes, options));
    if (refusal) {
      step.findings.push(refusal);
      continue;
    }
    options.progress?.(`Recording ${id}`);
    const tests = passedNames(onHead);
    const { base, head } = changes;
    if (onBase) await recordRun(job.folder, { item: id, step: "frozen", tree: base, refused: false }, onBase);
    await recordRun(job.folder, { item: id, step: "green", tree: head, refused: false }, onHead);
    const recorded = await recordVerdict(job, { ...options, id }, {
      verdict: "PASS",
      ...cited,
      proof_cmd: command,
      named_tests: tests,
      fix_verdict: "PASS",
      derived: [...new Set([...cited.evidence, ...cited.fix])],
      deliverables: [],
    }, "");
    step.green.push({ id, tests });
    step.warnings.push(...[...recorded.warnings, ...warnings.map(warningOf)].map((text) => `${id}: ${text}`));
  }
}

/** Runs the suite once, and records PASS for each open item whose id is in the name of a test that went green. */
export async function greenNamed(options: NamedOptions = {}): Promise<NamedStep> {
  const job = await followUpstream(openForStep(options));
  const { items } = job.ledger;
  requireMode(job, "done", "green", options.id ?? items[0]?.id ?? "");
  if (!usesScratch(job)) {
    throw new InputError(
      `Job "${job.name}" runs in place, so its tests cannot be run on the code before the work`,
      "Give each item a check of its own, with `lc red <id> -- <check>` and `lc green <id>`",
    );
  }
  const command = commandFor(job, options);
  const challenged = openChallenges(job);
  const asked = options.id === undefined
    ? items.filter((item) => !isSettledIn("done", item) || challenged.has(item.id))
    : [itemOf(job, options.id)];
  // An item that another worker holds is left to that one.
  const wanted: typeof asked = [];
  for (const item of asked) {
    const held = await refusalOf(item.id, "", () => checkVerdictOptions(job, { ...options, id: item.id }));
    if (held && options.id !== undefined) throw new Refusal(held.message, held.hint);
    if (!held) wanted.push(item);
  }
  if (wanted.length === 0) throw new Refusal("No item is open", `Run \`${statusOf(job).next}\``);

  takeOwnership(job);
  const changesSince = new Map<string, Changes>();
  for (const [base, [first]] of Map.groupBy(wanted, ({ id }) => baseTreeOf(job, id))) {
    changesSince.set(base, await changesOf(job, first!.id, command, []));
  }
  const run = await runStep(job, "green --named", command, options);
  requireNames(run);
  const names = new ItemNames(items.map(({ id }) => id));
  const { named = [], unnamed = [] } = Object.groupBy(
    wanted,
    ({ id }) => names.testsOf(id, run.report).length > 0 ? "named" : "unnamed",
  );
  const ids = unnamed.map(({ id }) => id);
  const warnings = whyUnnamed(names, run, ids);
  const step: NamedStep = { job: job.name, summary: "", green: [], findings: [], unnamed: ids, warnings, next: "" };
  for (const [base, group] of Map.groupBy(named, ({ id }) => baseTreeOf(job, id))) {
    const proofs = group.map(({ id, claim = "" }, order): PlannedProof => {
      const planned = { id, claim, command, fix: [], evidence: [], deliverables: [], order };
      return { ...withHistory(job, { ...planned, verdict: "PASS" }), green: undefined, named: { names, tests: [] } };
    });
    await recordGreens(job, { proofs, changes: changesSince.get(base)!, run }, options, step);
  }
  const { next, remaining, total } = statusOf(loadJob(job.folder, job.root));
  const greens = step.green.map(({ id }) => id);
  const outcome = greens.length > 0
    ? `${count(greens.length, "item")} went green: ${listSome(greens, 10)}`
    : "No item went green";
  const goesOn = ids.length + step.findings.length > 0 && options.role === undefined;
  return {
    ...step,
    summary: `${outcome} (${remaining.length} of ${total} left)`,
    next: goesOn ? `Write tests with the id of an open item in their names, and the code. Then run \`${AGAIN}\`` : next,
  };
}
