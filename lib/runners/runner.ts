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
  /** The line that says why it failed. */
  error?: string;
  loadError?: boolean;
}

/** What one run of a runner said. */
export interface Reading {
  passed: number;
  failed: number;
  skipped: number;
  tests: NamedTest[];
}

/** A summary line, with the output that lies between it and the summaries on either side. */
export interface Run {
  before: string[];
  summary: string;
  after: string[];
}

/** Output can be 16 MB on one line, so a runner's patterns are anchored and their repeats do not overlap. */
export interface Runner {
  name: string;
  isSummary(line: string, at: number, lines: readonly string[]): boolean;
  read(run: Run): Reading;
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

export function firstText(lines: readonly string[]): string | undefined {
  return lines.find((line) => line !== "")?.trim();
}
