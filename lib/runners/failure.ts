import { isFrame, placesIn } from "./frames.ts";
import type { Paths } from "./paths.ts";
import { indentOf, type NamedTest } from "./runner.ts";
import type { Failure } from "./test_report.ts";
import { readValues } from "./expected_values.ts";

/** No more than this is searched, and kept. */
const MOST_LINES = { searched: 300, kept: 40 };
const LONGEST_LINE = 300;

/** Numbered source, as JavaScript runners and rustc quote it. */
const QUOTED = /^\s*(?:> )?(?:\d+ ?)?\|(?: |$)|^\s*>\s+\d+ ?\|/;
const POINTER = /^\s*[~^]+$/;

function clipped(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;
}

/** The lines up to the first stack frame, without quoted source. */
function messageIn(lines: readonly string[]): string[] {
  const message: string[] = [];
  for (const [at, line] of lines.entries()) {
    if (isFrame(line) && message.length > 0) break;
    const isPointedAt = POINTER.test(lines[at + 1] ?? "") && !/^\s*(?:[-+]|$)/.test(line) && message.length > 0;
    if (line.trim() === "" || isFrame(line) || QUOTED.test(line) || POINTER.test(line) || isPointedAt) continue;
    message.push(line);
  }
  return message;
}

function dedented(lines: readonly string[]): string[] {
  const [first, ...rest] = lines;
  if (first === undefined) return [];
  const margin = Math.min(...rest.map(indentOf));
  const cut = margin > indentOf(first) ? Math.max(indentOf(first), margin - 2) : margin;
  return [first.trim(), ...rest.map((line) => line.slice(cut))];
}

/** The innermost place in the test's own file, else in the project. */
function placeIn(lines: readonly string[], test: Pick<NamedTest, "file" | "place">, paths: Paths): string | undefined {
  const file = test.file && paths.fromRoot(test.file);
  const places = placesIn(lines).map(({ path, line }) => ({ printed: path, path: paths.fromRoot(path), line }));
  // The JVM prints no folder.
  const own = places.find(({ printed, path }) => path === file || file?.endsWith(`/${printed}`));
  if (own) return `${file}:${own.line}`;
  const given = /^(.+):(\d+)$/.exec(test.place ?? "");
  const other = [...(given ? [{ path: paths.fromRoot(given[1]!), line: given[2] }] : []), ...places]
    .find(({ path }) => !path.startsWith("../"));
  return other && `${other.path}:${other.line}`;
}

/** Finds the assertion in what a runner printed about one failure. */
export function readFailure(test: Pick<NamedTest, "file" | "place" | "detail">, paths: Paths): Failure {
  const detail = test.detail ?? [];
  const half = MOST_LINES.searched / 2;
  // A long diff lies between the error and its frames.
  const lines = (detail.length > MOST_LINES.searched ? [...detail.slice(0, half), ...detail.slice(-half)] : detail)
    .map(clipped);
  const message = messageIn(lines).map((line) => paths.portable(line));
  const values = readValues(message, lines.map((line) => paths.portable(line)));
  const place = placeIn(lines, test, paths);
  return {
    ...(place && { place }),
    message: dedented((values?.rest ?? message).slice(0, MOST_LINES.kept)).join("\n"),
    ...(values && { expected: values.expected, actual: values.actual }),
  };
}
