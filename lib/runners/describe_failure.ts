import { count, listSome, tail } from "../words.ts";
import { readFailure } from "./failure.ts";
import { isFrame } from "./frames.ts";
import { Paths } from "./paths.ts";
import { findError } from "./printed_error.ts";
import { splitLines, withoutLabel } from "./streams.ts";
import type { Failure, TestCase } from "./test_report.ts";

/** With the lines that `lc red` puts around them, these make twelve. */
const MOST_LINES = 8;
/** How much of the output is searched for an error, from each end. */
const SEARCHED = 100_000;
const VERDICT = /^\W*(?:fail|not ok|expected|mismatch|wrong)/i;

function titleOf({ parents, name, parameters = "" }: TestCase): string {
  return [...parents, name].join(" › ") + parameters;
}

/** The message, then the values. What does not fit is left out, and unchanged lines of a diff go first. */
function bodyOf({ message, expected, actual }: Failure, room: number): string[] {
  const all = message === "" ? [] : message.split("\n");
  const isSaid = expected === undefined ||
    all.some((line) => /expected|want|identical/.test(line) && line.includes(expected) && line.includes(actual!));
  const values = isSaid ? [] : [`expected: ${expected}`, `actual:   ${actual}`];
  const space = Math.max(0, room - values.length);
  if (all.length <= space) return [...all, ...values];
  const changed = all.filter((line, at) => at === 0 || /^\s*[-+]/.test(line));
  const lines = changed.length > 2 ? changed : all;
  return [
    ...(lines.length <= space || space < 2 ? lines.slice(0, space) : [...lines.slice(0, space - 1), "…"]),
    ...values,
  ];
}

function describeTest(test: TestCase, room: number): string[] {
  const failure = test.failure ?? { message: "" };
  const place = failure.place ?? test.file;
  const title = titleOf(test);
  const heading = place === undefined || place === title
    ? title
    : test.loadError && place.startsWith(title)
    ? place
    : `${title} (${place})`;
  return [heading, ...bodyOf(failure, room - 1).map((line) => `  ${line}`)];
}

/** Shows failed tests: the first with its assertion, more while there is room, and the rest by name. */
export function describeFailures(tests: readonly TestCase[], mostLines = MOST_LINES): string {
  // A failed assertion says more than a file that did not load.
  const ordered = [...tests.filter(({ loadError }) => !loadError), ...tests.filter(({ loadError }) => loadError)];
  const lines: string[] = [];
  for (const [at, test] of ordered.entries()) {
    const room = mostLines - lines.length - (at < ordered.length - 1 ? 1 : 0);
    const described = describeTest(test, at === 0 ? room : mostLines);
    if (at > 0 && described.length > room) {
      const rest = ordered.slice(at);
      lines.push(`${count(rest.length, "more failure")}: ${listSome(rest.map(titleOf), 3)}`);
      break;
    }
    lines.push(...described);
  }
  return tail(lines.join("\n"), mostLines);
}

/**
 * Why a command failed, in a few lines: the assertions of its failed `tests`, else the error in its output,
 * else its last lines. `cwd` is the absolute folder that it ran in.
 */
export function describeRun(tests: readonly TestCase[], output: string, cwd: string): string {
  const failed = tests.filter(({ status }) => status === "failed");
  if (failed.length > 0) return describeFailures(failed);
  const searched = output.length > 2 * SEARCHED ? `${output.slice(0, SEARCHED)}\n${output.slice(-SEARCHED)}` : output;
  const lines = splitLines(searched).map(withoutLabel);
  const detail = findError(lines);
  if (!detail) {
    return tail(
      tail(output, 200).split("\n").filter((line) => !/^\s+at /.test(line) || !isFrame(line)).join("\n"),
      MOST_LINES,
    );
  }
  const failure = readFailure({ detail }, new Paths(cwd));
  const place = failure.place && !failure.message.includes(failure.place) ? [`at ${failure.place}`] : [];
  // A script may log an error, go on, and then give its own verdict.
  const last = tail(output, 1);
  const verdict = VERDICT.test(last) && !failure.message.includes(last) ? [last] : [];
  return [...bodyOf(failure, MOST_LINES - place.length - verdict.length), ...place, ...verdict].join("\n");
}
