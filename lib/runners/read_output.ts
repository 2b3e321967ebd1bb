// This folder reads what test runners print, and tells them which tests to run.
import { posix } from "node:path";
import { InputError } from "../errors.ts";
import { hasJunit } from "../junit.ts";
import { tail } from "../words.ts";
import { findRuns, type FoundRun } from "./find_runs.ts";
import { junitXml } from "./junit_xml.ts";
import { isLoadError, showsOnlyLoadErrors } from "./load_errors.ts";
import { isResultText } from "./result_text.ts";
import { counted, countOf, type Project, type RunResults } from "./runner.ts";
import { splitLines, splitStreams, type Stream, withoutLabel } from "./streams.ts";
import { tap } from "./tap.ts";
import { toTestCase, withNumberedRepeats } from "./test_case.ts";
import type { TestCase, TestReport } from "./test_report.ts";

/** A JUnit XML or TAP file that the command wrote. */
export interface ResultFile {
  /** From the folder that the command ran in. */
  path: string;
  text: string;
  /** The module that it tells of, where a build tool put it in its usual place. Otherwise the user named it. */
  module?: string;
}

/** What is known of a run besides its output. */
export interface RunContext extends Partial<Project> {
  results?: readonly ResultFile[];
}

/** One run or report, read. */
interface Part extends RunResults {
  runner: string;
  isReport: boolean;
  stream: Omit<Stream, "lines">;
  /** What it printed, for a failure that names no test. */
  lines: string[];
}

/**
 * Reads what test runners said in a command's output, since most of them exit 0 when no test ran. `cwd` is the absolute
 * folder that it ran in. A program that prints a runner's exact summary is taken for that runner.
 */
export function readTestOutput(output: string, cwd: string, context: RunContext = {}): TestReport {
  const { command = "", read = () => undefined, results = [] } = context;
  const projectIn = (folder = "."): Project => ({ command, read: (path) => read(posix.join(folder, path)) });
  const streams = splitStreams(splitLines(output), (lines) => findRuns(lines).length > 0);
  const written = results.flatMap((file) => readFile(file, projectIn(file.module)));
  // Files that the user named tell of the same tests as the output, which would count them twice.
  const isReplaced = written.some(({ stream }) => stream.folder === undefined);
  const printed = isReplaced
    ? []
    : streams.flatMap((stream) =>
      findRuns(stream.lines).flatMap((found) => readRun(found, stream, projectIn(stream.folder)))
    );
  const parts = withoutRepeats([...printed, ...written]).map((part) => ({
    ...part,
    cases: withoutStrayPasses(part).map((test) => toTestCase(test, part.stream, cwd)),
  }));

  const total = (count: "passed" | "failed" | "skipped") => parts.reduce((sum, next) => sum + next[count], 0);
  const tests = withNumberedRepeats(parts.flatMap(({ cases }) => cases));
  const failing = parts.filter(({ failed }) => failed > 0);
  const countsPackages = parts.some(({ lists }) => lists) && !tests.some(({ status }) => status === "passed");
  return {
    runners: [...new Set(parts.map(({ runner }) => runner))],
    passed: total("passed"),
    failed: total("failed"),
    skipped: total("skipped"),
    tests,
    onlyLoadErrors: failing.length > 0
      ? failing.every(({ cases, lines }) => failedOnlyToLoad(cases, lines))
      : showsOnlyLoadErrors(streams.flatMap(({ lines }) => lines).map(withoutLabel)),
    ...(written.length > 0 && { isFromFiles: true }),
    ...(countsPackages && { countsPackages }),
    ...(parts.some(({ lists }) => lists === "tests") && { announcesTests: true }),
  };
}

/**
 * Whether a run that exited 0 ended well. A test of a test tool may print an inner run that fails, so a runner's last
 * summary is the one that counts. A report has no such inner runs, and its writer may exit 0 whatever it says.
 */
export function endedWell(report: TestReport, output: string, cwd: string): boolean {
  if (report.runners.length === 0) return true;
  if (report.failed === 0 || report.isFromFiles) return report.failed === 0 && report.passed > 0;
  const last = [1, 3, 5, 10].map((lines) => readTestOutput(tail(output, lines), cwd))
    .find(({ runners }) => runners.length > 0);
  const isReport = last?.runners.some((name) => name === junitXml.name || name === tap.name);
  return last !== undefined && !isReport && last.passed > 0 && last.failed === 0;
}

function readRun({ runner, format, run }: FoundRun, stream: Stream, project: Project): Part[] {
  const lines = [...run.before, ...run.after];
  if (runner) return [{ ...runner.read(run, project), runner: runner.name, isReport: false, stream, lines }];
  const reading = attempt(() => format.read(run.before, project, "the output"));
  // Among other output, what is malformed was no report after all.
  return reading instanceof InputError ? [] : [{ ...reading, runner: format.name, isReport: true, stream, lines }];
}

function readFile({ path, text, module }: ResultFile, project: Project): Part[] {
  if (!isResultText(text)) return [];
  const lines = splitLines(text);
  const part = { isReport: true, stream: { folder: module }, lines: [] };
  const isXml = text.trimStart().startsWith("<") || (hasJunit(text) && tap.find(lines).length === 0);
  // Node's own TAP has totals that say more than its plan does.
  const runs = isXml ? [] : findRuns(lines).flatMap((found) => readRun(found, { lines }, project));
  if (runs.length > 0) return runs.map((run) => ({ ...run, ...part }));
  const format = isXml ? junitXml : tap;
  const reading = attempt(() => format.read(lines, project, path));
  if (!(reading instanceof InputError)) return [{ ...reading, ...part, runner: format.name }];
  if (module !== undefined) return [];
  const unread = counted([{ name: path, parents: [], status: "failed", loadError: true, detail: [reading.message] }]);
  return [{ ...unread, ...part, runner: format.name }];
}

function attempt(read: () => RunResults): RunResults | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A runner with two reporters prints the same run twice: as its own summary, and as a report. */
function withoutRepeats(parts: Part[]): Part[] {
  const totalsOf = ({ passed, failed, skipped }: Part): string => [passed, failed, skipped].join();
  const summaries = new Set(parts.filter(({ isReport }) => !isReport).map(totalsOf));
  return parts.filter((part) =>
    !(part.runner === junitXml.name && part.lines.length > 0 && summaries.has(totalsOf(part)))
  );
}

/** Beside a list that names only some passes, the others would seem to have vanished. */
function withoutStrayPasses({ tests, passed }: RunResults): RunResults["tests"] {
  const isWhole = passed > 0 && countOf(tests, "passed") >= passed;
  return isWhole ? tests : tests.filter(({ status }) => status !== "passed");
}

function failedOnlyToLoad(tests: readonly TestCase[], lines: string[]): boolean {
  const failures = tests.filter(({ status }) => status === "failed");
  if (failures.length === 0) return showsOnlyLoadErrors(lines);
  return failures.every(({ loadError, failure }) => loadError || isLoadError(failure!.message.split("\n")[0]!));
}
