import type { TestStatus } from "./test_report.ts";

/** A test as its runner printed it. */
export interface NamedTest {
  name: string;
  parents: string[];
  status: TestStatus;
  /** What tells it from the other cases of the same test, such as `[small]`. */
  parameters?: string;
  /** As printed: absolute, relative or a `file:` URL. */
  file?: string;
  /** What stands for the file in its id, where the runner does not print the file with every outcome. */
  scope?: string;
  /** What was printed about its failure: the error first, with any stack frames and quoted source. */
  detail?: string[];
  /** `path:line` of the test, for a failure whose detail names no place. */
  place?: string;
  loadError?: boolean;
}

/** What one run of a runner said. */
export interface RunResults {
  passed: number;
  failed: number;
  skipped: number;
  tests: NamedTest[];
  /** For a runner without totals: whether it announced each test, or may tell only of packages. */
  lists?: "tests" | "packages";
}

/** What a reader may ask about the run, where the output alone leaves a doubt. */
export interface Project {
  command: string;
  /** The text of a file, by its path from the folder that the command ran in. */
  read(path: string): string | undefined;
}

/** A summary line, with the output that lies between it and the summaries on either side. */
export interface PrintedRun {
  before: string[];
  summary: string;
  after: string[];
}

/** Output can be 16 MB on one line, so a runner's patterns are anchored and their repeats do not overlap. */
export interface Runner {
  name: string;
  /** Opens a run. Up to its summary, what looks like another runner is the output of one of its tests. */
  start?: RegExp;
  isSummary(line: string, at: number, lines: readonly string[], hasStarted: boolean): boolean;
  read(run: PrintedRun, project: Project): RunResults;
  /** The variables to change for a check, so that the runner says what `read` needs. */
  environment?(current: Readonly<Record<string, string>>): Record<string, string>;
}

/** A form of results that many runners write, to a file or among their output. */
export interface ResultFormat {
  name: string;
  /** The first and last line of each whole report. */
  find(lines: readonly string[]): [first: number, last: number][];
  /** Throws an `InputError` that names `source` where the report is malformed. */
  read(lines: string[], project: Project, source: string): RunResults;
}

/** A reading whose counts are those of its list. */
export function counted(tests: NamedTest[]): RunResults {
  const [passed, failed, skipped] = [countOf(tests, "passed"), countOf(tests, "failed"), countOf(tests, "skipped")];
  return { passed, failed, skipped, tests };
}

/** Adds up the numbers that stand before these words in a summary such as `2 failed, 1 passed`. */
export function tally(summary: string, ...words: string[]): number {
  let total = 0;
  for (const [, amount, word] of summary.matchAll(/\b(\d+) ([a-z]+)/g)) {
    if (words.includes(word!)) total += Number(amount);
  }
  return total;
}

/** Splits a test's full title into its own name and the suites around it. */
export function titled(titles: readonly string[]): Pick<NamedTest, "name" | "parents"> {
  return { name: titles.at(-1) ?? "", parents: titles.slice(0, -1) };
}

export function countOf(tests: readonly NamedTest[], status: TestStatus): number {
  return tests.filter((test) => test.status === status).length;
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Cuts lines into blocks, each from one heading up to the next. */
export function blocks(lines: readonly string[], heading: RegExp): { heading: string[]; body: string[] }[] {
  const found: { heading: string[]; body: string[] }[] = [];
  for (const line of lines) {
    const match = heading.exec(line);
    if (match) found.push({ heading: match, body: [] });
    else found.at(-1)?.body.push(line);
  }
  return found;
}

/** The first group of the first line that matches. */
export function firstMatch(lines: readonly string[], pattern: RegExp): string | undefined {
  for (const line of lines) {
    const match = pattern.exec(line);
    if (match) return match[1];
  }
}

/** The lines before the first that matches. */
export function upTo(lines: readonly string[], end: RegExp): string[] {
  const at = lines.findIndex((line) => end.test(line));
  return lines.slice(0, at < 0 ? undefined : at);
}

/**
 * A title without the duration that some runners add to slow tests only. A title that itself ends in one cannot be
 * told from those, so it loses that too.
 */
export function withoutDuration(title: string): string {
  return title.replace(/(?: {1,9}\(\d{1,9}(?:\.\d{1,9})? ?m?s\)){1,3}$/, "").trimEnd();
}

/** Splits `test_fee[200]`, `fee(int)[1]` or `testFee with data set #1` into the name as written, and the rest. */
export function withParameters(title: string): Pick<NamedTest, "name" | "parameters"> {
  const [, name = title, parameters] = /^([\w$]+)((?:[[({]| with data set ).*)$/s.exec(title) ?? [];
  return { name, parameters: parameters?.replace(/^\(\)/, "") };
}
