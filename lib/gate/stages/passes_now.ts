// This folder has the stages of the gate, each of which reads files and runs commands for its rules to judge.
import { type Removals, unlessBlind } from "../../proof/blind_search.ts";
import { type CheckRun, hasSummary, observed, runCheck } from "../../proof/check_run.ts";
import { failedIds, failedTests, failuresAreNamed, holdsBut, namedAs, testName } from "../../proof/failures.ts";
import { toReachAll } from "../../proof/hooked_run.ts";
import { namedShare, type ShareSetting } from "../../proof/named_proof.ts";
import type { Probe } from "../../proof/probe.ts";
import { Proof } from "../../proof/proof.ts";
import { count } from "../../words.ts";
import { argvOf } from "../flag_commands.ts";
import type { LedgerFlags } from "../options.ts";
import type { CommandPlan, Plan, PlannedProof, Scratch, SuiteBaseline } from "../plan.ts";
import {
  agrees,
  type HeadSeen,
  noOpOracle,
  oracleFailed,
  PASSES_NOW_RULES,
  type ProofRun,
  suiteState,
} from "../rules/passes_now.ts";
import { type Notes, type Stage, withoutErrors } from "../stage.ts";

/** Base's source with base's checks. It may hang on an old bug, so it is cut off. */
export function runOnOldTree({ runner, base }: Scratch, onHead: CheckRun): Promise<CheckRun> {
  return runner.runOne(base, { command: onHead.command, label: "The code before the work", cutOffBy: onHead });
}

async function baselineOf(plan: CommandPlan, run: CheckRun): Promise<SuiteBaseline> {
  const { scratch, suiteAtFreeze, suiteOnce, suiteMustLoad } = plan;
  if (!scratch) return suiteAtFreeze ?? { failed: new Set(), summary: false };
  if (run.passed && (hasSummary(run) || suiteOnce)) return { failed: new Set(), summary: hasSummary(run) };
  const atFreeze = await runOnOldTree(scratch, run);
  const ranNothing = run.report.passed === 0 && run.report.onlyLoadErrors;
  // The old failures go by the names that they have on head, where those vary.
  return {
    failed: suiteMustLoad && ranNothing ? new Set() : failedIds(namedAs(run, atFreeze)),
    summary: hasSummary(atFreeze),
    isBroken: !atFreeze.passed && atFreeze.report.passed === 0,
    failsOutsideTests: !atFreeze.passed && !atFreeze.timedOut && !failuresAreNamed(atFreeze),
  };
}

const settings = new WeakMap<CheckRun, ShareSetting>();

/** A proof's run on head: for one by named tests, their share of it. */
async function ownPart({ scratch }: CommandPlan, proof: PlannedProof | undefined, run: CheckRun): Promise<CheckRun> {
  if (!proof?.named) return run;
  const { id, named } = proof;
  if (scratch && !settings.has(run)) {
    const tests = run.report.tests.filter((test) => named.names.itemsIn(test).length === 1);
    const env = await toReachAll(scratch.runner, run, tests);
    settings.set(run, { env, atFreeze: await runOnOldTree(scratch, run) });
  }
  return namedShare(id, named, run, settings.get(run));
}

/** Tries once more each check that failed, unless it failed only where base does, or where an earlier check does twice. */
async function withRetries(
  plan: CommandPlan,
  probes: readonly (Probe & { proof?: PlannedProof })[],
  runs: CheckRun[],
): Promise<CheckRun[]> {
  const { scratch, suite } = plan;
  const known = new Set<string>();
  const standing: CheckRun[] = [];
  for (const [at, probe] of probes.entries()) {
    const first = await ownPart(plan, probe.proof, runs[at]!);
    const old = !first.passed && first.command === suite ? (await baselineOf(plan, runs[at]!)).failed : [];
    const run = !scratch || holdsBut(first, new Set([...known, ...old]))
      ? first
      : await ownPart(plan, probe.proof, await scratch.runner.retry(scratch.head, probe));
    for (const id of failedIds(run)) known.add(id);
    standing.push(run);
  }
  return standing;
}

export function removalsOf({ mode, scratch }: CommandPlan): Removals | undefined {
  if (mode === "known") return undefined;
  return scratch ? { ...scratch, trees: scratch.runner.trees } : "unseen";
}

/** Asking so writes nothing to the user's tree. */
async function failsOnlyInScratch({ runner }: Scratch, { id, command, green, named }: PlannedProof): Promise<boolean> {
  if (!green || !await runner.trees.has(green.tree)) return false;
  const run = await runner.runOne(green.tree, { command, label: `${id} as it was at its green` });
  return !(named ? namedShare(id, named, run) : run).passed;
}

/** Says which checks passed with no test results to read, since a skipped test would not show in those. */
function exitCodeOnly({ mode, hasContract, proofs, oracle, suite }: HeadSeen): string[] {
  // A plain ledger and an audit make no claim that tests ran.
  if (!suite && !(hasContract && mode === "done")) return [];
  const isUnread = (seen?: { run: CheckRun }): boolean =>
    seen !== undefined && seen.run.passed && !hasSummary(seen.run);
  const unreadProofs = proofs.filter(isUnread).length;
  const unread = [
    unreadProofs > 0 && count(unreadProofs, "proof"),
    isUnread(oracle) && "the oracle",
    isUnread(suite) && "the suite",
  ].filter(Boolean);
  if (unread.length === 0) return [];
  const someRead = [...proofs, oracle, suite].some((seen) => seen && hasSummary(seen.run));
  return [someRead ? `exit code only for ${unread.join(" and ")}` : "exit code only"];
}

function noteHeadRuns(seen: HeadSeen): Notes {
  const { mode, hasContract, proofs, oracle, suite } = seen;
  // In a job that changes code, a pass on head is no basis yet.
  const replays = mode === "known" || !hasContract;
  const holds = suite && suiteState(suite) === "holds";
  return {
    items: proofs.map((seen) => ({
      id: seen.proof.id,
      runs: [observed("today", seen.run)],
      ...replays && agrees(seen) && { basis: "replayed" },
    })),
    checks: ([["oracle", oracle], ["suite", suite]] as const).flatMap(([name, seen]) =>
      seen ? [{ name, run: observed("today", seen.run) }] : []
    ),
    remarks: [
      ...oracle ? [`oracle ${oracle.run.passed ? "green" : "red"}`] : [],
      ...suite ? [`suite ${!holds ? "red" : suite.run.passed ? "green" : "no worse"}`] : [],
      ...holds && !suite.run.passed && suite.run.report.passed === 0 ? ["no test passed"] : [],
      ...exitCodeOnly(seen),
    ],
    exceptions: (holds && !suite.run.passed ? failedTests(suite.run) : []).map((test) => (
      { kind: "old-failure", message: `${testName(test)} already failed before the work` }
    )),
  };
}

/** Tells the progress line of the runs that most work leads to: on head, on base, emptied and watched. */
function expectRuns({ runner }: Scratch, proofs: readonly PlannedProof[], plan: CommandPlan): void {
  for (
    const { command, excuse, red, green, named } of new Map(proofs.map((proof) => [proof.command, proof])).values()
  ) {
    const sharedRuns = command === plan.suite ? 3 : 5;
    runner.tally.expect(command, named ? sharedRuns : excuse ? 2 : red?.load_error ? 4 : 3, green?.ms);
  }
  if (plan.oracle) runner.tally.expect(plan.oracle, plan.suite ? 2 : 4);
  if (plan.suite) runner.tally.expect(plan.suite, plan.suiteOnce ? 1 : plan.suiteProves ? 5 : 3);
}

/** Question 1: does it hold? Head's source with head's checks. */
export const passesNow: Stage<CommandPlan, HeadSeen> = {
  async observe(plan, earlier) {
    const { mode, hasContract, oracle, suite, scratch } = plan;
    const planned = withoutErrors(plan.proofs, earlier);
    if (scratch) expectRuns(scratch, planned, plan);
    const probes = [
      ...planned.map((proof) => ({ proof, command: proof.command, label: `Question 1, ${proof.id}` })),
      ...Object.entries({ oracle, suite }).flatMap(([name, command]) =>
        command ? [{ command, label: `Question 1, the ${name}` }] : []
      ),
    ];
    const ran = await withRetries(plan, probes, await plan.runOnHead(probes));
    const runs = await Promise.all(ran.map((run) => unlessBlind(run, removalsOf(plan))));
    const withAdvice = (run: CheckRun) => ({ run, advice: run.passed || run.blind ? undefined : scratch?.advice(run) });
    const proofs: ProofRun[] = [];
    for (const [at, proof] of planned.entries()) {
      const run = runs[at]!;
      const onlyThere = scratch && !ran[at]!.passed && !run.timedOut && await failsOnlyInScratch(scratch, proof);
      proofs.push({ proof, ...withAdvice(run), failsOnlyInScratch: onlyThere });
    }
    const [oracleRun, suiteRun] = [oracle, suite].map((wanted) =>
      runs.slice(planned.length).find(({ command }) => command === wanted)
    );
    return {
      mode,
      hasContract,
      proofs,
      oracle: oracleRun && withAdvice(oracleRun),
      suite: suiteRun && { ...withAdvice(suiteRun), baseline: await baselineOf(plan, suiteRun) },
    };
  },
  rules: PASSES_NOW_RULES,
  note: noteHeadRuns,
};

/** Runs `--oracle-cmd` in the working directory. The user typed it, so no broken seal keeps it from running. */
export const flagOracle: Stage<Plan & { flags: LedgerFlags }, HeadSeen & { noOp?: string }> = {
  always: true,
  async observe({ flags, progress }) {
    const command = flags.oracleCmd;
    if (command === undefined) return undefined;
    progress?.(`Oracle: ${command}`);
    const ran = await runCheck(command, { cwd: Deno.cwd() }, argvOf("--oracle-cmd", command, flags));
    const run = await unlessBlind(ran, "unseen");
    return { mode: "done", hasContract: false, proofs: [], oracle: { run }, noOp: new Proof(command).noOp };
  },
  rules: [noOpOracle, oracleFailed],
  note: noteHeadRuns,
};
