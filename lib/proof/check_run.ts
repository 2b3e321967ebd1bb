import { isLoadError } from "../runners/load_errors.ts";
import type { TestReport } from "../runners/test_report.ts";
import { runCommand, type RunOptions } from "../system/run.ts";
import { count, stripEscapes, tail } from "../words.ts";

/** One run of a proof, the oracle or the suite, and what its runner said. */
export interface CheckRun {
  command: string;
  exit: number;
  timedOut: boolean;
  ms: number;
  passed: boolean;
  report: TestReport;
  /** `go test` announced each test as it began. */
  listsGoTests: boolean;
  tail: string;
  /** The file with the whole output. */
  log: string | undefined;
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
  /** The last lines of its output. */
  tail?: string;
}

/** The tail of a failed run. Some runners end on a long summary, so what did not load goes in front. */
function failureExcerpt(output: string): string {
  const end = tail(output);
  const lines = stripEscapes(output.slice(0, 100_000)).split("\n").map((line) => line.slice(0, 300).trim());
  const cause = lines.find((line) => isLoadError(line.replace(/^# /, "")));
  return cause === undefined || end.includes(cause) ? end : `${cause}\n…\n${end}`;
}

/** The report of the shortest ending of `output` that holds a summary. */
function lastSummary(output: string, read: (text: string) => TestReport): TestReport {
  const endings = [1, 3, 5, 10].map((lines) => read(tail(output, lines)));
  return endings.find((report) => hasSummary({ report })) ?? read(output);
}

/** Runs a check. `argv` runs it with no shell. */
export async function runCheck(command: string, options: RunOptions, argv?: string[]): Promise<CheckRun> {
  // Without -v, Go prints the same for a skipped test as for a passed one.
  const goFlags = `${Deno.env.get("GOFLAGS") ?? ""} -test.v`.trim();
  const [{ exit, timedOut, ms, output }, { readTestOutput }] = await Promise.all([
    runCommand(argv ?? command, { ...options, env: { ...options.env, GOFLAGS: goFlags } }),
    import("../runners/read_output.ts"),
  ]);
  const report = readTestOutput(output, options.cwd);
  // A test of a test tool may print an inner run that fails. The last summary is then the one that counts.
  const closing = report.failed > 0 && exit === 0
    ? lastSummary(output, (text) => readTestOutput(text, options.cwd))
    : report;
  const passed = exit === 0 && (!hasSummary({ report }) || (closing.passed > 0 && closing.failed === 0));
  return {
    command,
    exit,
    timedOut,
    ms,
    passed,
    report,
    listsGoTests: output.includes("=== RUN "),
    tail: passed ? tail(output, 8) : failureExcerpt(output),
    log: options.log,
  };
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
  if (run.timedOut) return `timed out after ${Math.round(run.ms / 1000)} s`;
  if (couldNotStart(run)) return `could not be started (exit ${run.exit})`;
  if (run.report.failed > 0) return `has ${count(run.report.failed, "failing test")} (exit ${run.exit})`;
  if (run.exit === 0 || (ranNoTest(run) && !run.report.onlyLoadErrors)) {
    return run.report.skipped > 0 ? `passed no test, and skipped ${run.report.skipped}` : "ran no test";
  }
  return `exited ${run.exit}`;
}

/** A run's output as a finding's detail. */
export function detailOf({ tail }: CheckRun): string | undefined {
  return tail || undefined;
}

export function observed(
  role: ObservedRun["role"],
  { command, exit, passed, ms, tail }: CheckRun,
): ObservedRun {
  return { role, command, exit, passed, ms, tail };
}
