// This folder runs checks on the versions of a project, tells check files from source, and compares runs.
import { dirname, join } from "node:path";
import { LIMITS } from "../limits.ts";
import { describeFailures, describeRun } from "../runners/describe_failure.ts";
import type { TestCase, TestReport } from "../runners/test_report.ts";
import { readBytes, stat } from "../system/files.ts";
import { withLock } from "../system/lock.ts";
import type { RunOptions } from "../system/run.ts";
import { count, tail } from "../words.ts";
import { ResultFiles, type ResultOptions } from "./result_files.ts";
import { type FailedSearch, runWithSearches } from "./searches.ts";

/** One run of a proof, the oracle or the suite, and what its runner said. */
export interface CheckRun {
  command: string;
  exit: number;
  timedOut: boolean;
  ms: number;
  passed: boolean;
  report: TestReport;
  /** The assertions that failed, else the error, else the last lines of the output. */
  tail: string;
  /** The file with the whole output. */
  log: string | undefined;
  /** Where it counts on finding nothing, the searches that could not look. `unlessBlind` judges them. */
  failedSearches?: FailedSearch[];
  /** Why it does not count as passed, though it exited 0. */
  blind?: string;
  /** It failed, and did no better when it was tried again in a clean tree. */
  retried?: boolean;
  /** An earlier run on the same tree, which did worse. Such a result says nothing of the next run, so none may keep it. */
  flaky?: CheckRun;
  /** An earlier gate made this run. */
  kept?: boolean;
  /** This is one item's share of a run on head. */
  share?: RunShare;
  /** In a share: the run ended before some of the item's tests, and none of the others failed. */
  unreached?: boolean;
}

/** Ties the tests of one item to the run that they are a part of. */
export interface RunShare {
  whole: CheckRun;
  /** The variables with which the command gets to the item's tests, whatever fails before them. */
  env?: Record<string, string>;
  /** The same tests' share of a run on another tree. */
  of(run: CheckRun): CheckRun;
}

/** One run of a command that `lc` saw. */
export interface ObservedRun {
  /** `red` and `green` were recorded during the work; `today` and `frozen` are the gate's questions 1 and 2. */
  role: "red" | "green" | "today" | "frozen";
  command: string;
  exit: number;
  passed: boolean;
  ms: number;
  /** ISO 8601. */
  time?: string;
  /** The assertions that failed, else the error, else the last lines of its output. */
  tail?: string;
  /** An earlier gate made this run, on the same tree and with the same dependencies. */
  kept?: boolean;
}

export interface CheckOptions extends RunOptions {
  /** Without it, only the output is read. */
  results?: ResultOptions;
}

/** Runs that share result files take turns. */
let lastWithResults: Promise<unknown> = Promise.resolve();

/** Runs a check. `argv` runs it with no shell. */
export async function runCheck(command: string, options: CheckOptions, argv?: string[]): Promise<CheckRun> {
  const files = options.results && await ResultFiles.of(command, options.cwd, options.results);
  if (!files) return runAndRead(command, options, argv);
  const run = (): Promise<CheckRun> => runAndRead(command, options, argv, files);
  // Other agents may be at work in the same tree, and the logs are in a folder that they share.
  const { log } = options;
  const turn = lastWithResults.then(() => log ? withLock(join(dirname(log), "results.lock"), run) : run());
  lastWithResults = turn.catch(() => {});
  return turn;
}

async function runAndRead(
  command: string,
  options: RunOptions,
  argv?: string[],
  files?: ResultFiles,
): Promise<CheckRun> {
  const { cwd, log } = options;
  const { endedWell, readTestOutput, runnerEnvironment } = await import("../runners/mod.ts");
  await files?.clear();
  const env = { ...options.env, ...runnerEnvironment({ ...Deno.env.toObject(), ...options.env }) };
  const { exit, timedOut, ms, output, ...searches } = await runWithSearches(argv ?? command, { ...options, env });
  const report = readTestOutput(output, cwd, {
    command,
    read: (path) => sourceAt(join(cwd, path)),
    results: await files?.collect(),
  });
  const passed = exit === 0 && endedWell(report, output, cwd);
  const shown = passed ? tail(output, 8) : describeRun(report.tests, output, cwd);
  return { command, exit, timedOut, ms, passed, report, tail: shown, log, ...searches };
}

function sourceAt(path: string): string | undefined {
  const found = stat(path);
  return found?.isFile && found.size <= LIMITS.examinedBytes ? new TextDecoder().decode(readBytes(path)) : undefined;
}

/** All that a run printed. Of one that was kept, only its tail is left. */
export function outputOf({ log, tail }: CheckRun): string {
  return log && stat(log) ? new TextDecoder().decode(readBytes(log)) : tail;
}

export function hasSummary({ report }: { report: TestReport }): boolean {
  return report.runners.length > 0;
}

export function couldNotStart({ exit }: CheckRun): boolean {
  return exit === 126 || exit === 127;
}

/** The runner found no test to run, or skipped all that it found. */
export function ranNoTest(run: CheckRun): boolean {
  return hasSummary(run) && run.report.passed + run.report.failed === 0;
}

/** It did not pass, yet no assertion was seen to fail. */
export function neverAsserted(run: CheckRun): boolean {
  return !run.passed && (run.report.onlyLoadErrors || ranNoTest(run) || couldNotStart(run));
}

/** How a run that did not pass ended, to follow "the proof". */
export function howItFailed(run: CheckRun): string {
  if (run.blind) return run.blind;
  if (run.timedOut) return `timed out after ${Math.round(run.ms / 1000)} s`;
  if (couldNotStart(run)) return `could not be started (exit ${run.exit})`;
  if (run.report.failed > 0) return `has ${count(run.report.failed, "failing test")} (exit ${run.exit})`;
  if (run.exit === 0 || (ranNoTest(run) && !run.report.onlyLoadErrors)) {
    return run.report.skipped > 0 ? `passed no test, and skipped ${run.report.skipped}` : "ran no test";
  }
  return `exited ${run.exit}`;
}

/** A run as a finding's detail. Where the finding is about some of its `tests`, their failures are shown. */
export function detailOf({ tail }: CheckRun, tests: readonly TestCase[] = []): string | undefined {
  return describeFailures(tests.filter(({ failure }) => failure)) || tail || undefined;
}

export function observed(
  role: ObservedRun["role"],
  { command, exit, passed, ms, tail, kept }: CheckRun,
): ObservedRun {
  return { role, command, exit, passed, ms, tail, kept };
}
