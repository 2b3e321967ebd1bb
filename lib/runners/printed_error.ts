import { lastTraceback } from "./frames.ts";
import { isLoadError } from "./load_errors.ts";

const ERROR =
  /^\s*(?:Exception in thread "\w+" |error: |E +)?(?:(?:[\w.]*(?:Error|Exception))(?::| \[|$)|Failed asserting |thread '.*panicked at |panic: |\S.*: Assertion .* failed|\S+:\d+:in .*Error\)$)/;
/** These only announce the errors that follow them. */
const ANNOUNCEMENT = /^\[ERROR\] COMPILATION ERROR|^ImportError while /;
const LONGEST_LINE = 500;

/** The error in output that no runner has divided into tests, with the lines after it. */
export function findError(printed: readonly string[]): string[] | undefined {
  const lines = printed.map((line) => line.slice(0, LONGEST_LINE));
  if (lines.some((line) => line.startsWith('  File "'))) return lastTraceback(lines);
  // A compiler's first error causes the others. A program dies of its last, and may have logged some before.
  const unloaded = lines.findIndex((line) => isLoadError(line) && !ANNOUNCEMENT.test(line));
  const at = unloaded >= 0 ? unloaded : lines.findLastIndex((line) => ERROR.test(line));
  if (at < 0) return undefined;
  // Node puts the place of a syntax error above the quoted line, and has no frame for it.
  const above = lines.slice(Math.max(0, at - 5), at).filter((line) => /^(?:file:\/\/)?\/.*:\d+$/.test(line));
  return [...lines.slice(at), ...above];
}

/** The error in what one test printed, else its last lines. */
export function causeIn(lines: readonly string[]): string[] {
  return findError(lines) ?? lines.filter(Boolean).slice(-6);
}
