import { junitXml } from "./junit_xml.ts";
import type { PrintedRun, ResultFormat, Runner } from "./runner.ts";
import { RUNNERS } from "./runners.ts";
import { tap } from "./tap.ts";

const FORMATS: readonly ResultFormat[] = [junitXml, tap];
const ENCLOSING = RUNNERS.filter(({ start }) => start);

/** A runner's summary with the lines around it, or a whole report in `before`. */
export type FoundRun =
  & { run: PrintedRun }
  & ({ runner: Runner; format?: undefined } | { runner?: undefined; format: ResultFormat });

/** The lines from `first` to `last` belong to one run. For a runner, `last` is its summary. */
interface Span {
  first: number;
  last: number;
  by: { runner: Runner } | { format: ResultFormat };
  /** Nothing before `first` is part of the run. */
  isWhole: boolean;
}

/** Finds each run in the lines of one program, in their order. */
export function findRuns(lines: readonly string[]): FoundRun[] {
  const spans = findSpans(lines);
  return spans.map(({ first, last, by, isWhole }, index) => {
    const from = isWhole ? first : (spans[index - 1]?.last ?? -1) + 1;
    const run = "format" in by ? { before: lines.slice(first, last + 1), summary: "", after: [] } : {
      before: lines.slice(from, last),
      summary: lines[last]!,
      after: lines.slice(last + 1, spans[index + 1]?.first),
    };
    return { ...by, run };
  });
}

function findSpans(lines: readonly string[]): Span[] {
  const reports = new Map(
    FORMATS.flatMap((format) =>
      format.find(lines).map(([first, last]): [number, Span] => [first, { first, last, by: { format }, isWhole: true }])
    ),
  );
  const spans: Span[] = [];
  for (let at = 0; at < lines.length; at++) {
    if (lines[at] === "") continue;
    const span = enclosedAt(lines, at) ?? reports.get(at) ?? summaryAt(lines, at);
    if (!span) continue;
    spans.push(span);
    at = span.last;
  }
  return spans;
}

function enclosedAt(lines: readonly string[], first: number): Span | undefined {
  const runner = ENCLOSING.find(({ start }) => start!.test(lines[first]!));
  if (!runner) return undefined;
  for (let last = first + 1; last < lines.length && !runner.start!.test(lines[last]!); last++) {
    if (runner.isSummary(lines[last]!, last, lines, true)) return { first, last, by: { runner }, isWhole: true };
  }
}

function summaryAt(lines: readonly string[], at: number): Span | undefined {
  const runner = RUNNERS.find((runner) => runner.isSummary(lines[at]!, at, lines, false));
  return runner && { first: at, last: at, by: { runner }, isWhole: false };
}
