import { collapseSpace, stripEscapes } from "../../words.ts";
import type { Scan, Sighting } from "../scan.ts";
import { checkAllClear } from "./all_clear.ts";
import { linelessError } from "./lineless.ts";

const LONGEST_PATH = 1000;
const PATH = String.raw`(?<path>(?:file://)?(?:/?[A-Za-z]:(?=[\\/]))?[^\s:|][^:|]{0,${LONGEST_PATH}}?)`;

/** The ways to put a place and a message on one line. */
const ONE_LINE = [
  String.raw`:(?<line>\d{1,9})(?::\d{1,9}(?:-\d{1,9})?(?=:| ))?(?::| - |(?<=:\d+:\d+) )`, // compilers, grep
  String.raw`\((?<line>\d{1,9})(?:,\d{1,9}){0,3}\): `, // tsc, MSBuild
  String.raw`: line (?<line>\d{1,9}), col \d{1,9}(?: -|,) `, // deno lint --compact, JSHint
].map((place) => new RegExp(`^${PATH}${place}(?<message>.*)$`, "s"));

/** `go vet` puts its name before the place of a compile error. */
const TOOL_NAME = /^(?!note)[a-z][\w-]*: (?=[^\s:]+\.\w+:\d+:\d+: )/;

/** Under its message, as rustc, deno lint and Ruff have it. */
const ARROW = new RegExp(String.raw`^--> ${PATH}:(?<line>\d{1,9}):\d+$`);
/** Under its file's name, as ESLint and Stylelint have it. */
const TABLE_ROW = /^(?<line>\d{1,9}):\d+ +(?:error|warning|✖|⚠) +(?<message>\S.*)$/s;

/** Has the shape of `path:line`, and is a time of day, a stack frame or a line of quoted source. */
const NOT_A_PATH = /(?:^|[\s[]|\dT)\d\d?$|^\d+\s.*[=;{(["]|^at |^In file included from /;

/** A compiler's `note:` explains the error before it. One with a code of its own, as ShellCheck's, is a finding. */
const NOTE =
  /^(?:note|help): (?!Revealed type|.*\[[\w-]+\]$)|^(?:(?:recursively )?required (?:from|by)|in expansion of) /;
const DIAGNOSTIC = /^(?:fatal )?(?:error|warning)(?:\[[\w-]+\])?: /;
/** Indented under a finding: the place alone or before a dash, as tsc has it, or Go's `other declaration of x`. */
const RELATED = /^\S+:\d+:\d+(?:$| - (?!error|warning))|^\S+: (?:other|previous|first) /;

/** Source that is quoted beside its line number, with a bar or, by tsc, without. */
const NUMBERED_SOURCE = /^(?:> *)?(?<line>\d{1,9})(?: +[|│]| )(?<source>.*)$/s;
const CARETS = /^\s*[\^~][\^~ ]*$/;

/** Reads `path:line[:column]: message`, and the few other layouts that common linters print by default. */
export function readLines(text: string, name: string): Scan {
  const { sightings, related, lines } = sortLines(text);
  // An error with no line often means that the scanner gave up, so alone it is not a report.
  if (sightings.every(({ line }) => line === undefined)) checkAllClear(lines, name);
  const explaining = new Set(related.map(({ message }) => message));
  return { sightings, fateInFormat1: ({ message }) => explaining.has(message) ? "spurious" : undefined };
}

/** The findings in a text that need not be a whole report. */
export function findingsInLines(text: string): Sighting[] {
  return sortLines(text).sightings;
}

/** Tells findings from the places that only explain one, and gives each finding the source that is quoted for it. */
function sortLines(text: string): { sightings: Sighting[]; related: Sighting[]; lines: string[] } {
  const lines = stripEscapes(text).split(/\r\n?|\n/);
  const [sightings, related]: [Sighting[], Sighting[]] = [[], []];
  let heading = "";
  /** What the heading says by itself, unless a place follows it. */
  let headingAlone: Sighting | undefined;
  let last: { sighting: Sighting; at: number; indented: boolean } | undefined;
  for (const [at, raw] of lines.entries()) {
    const line = raw.trim();
    const indented = /^\s/.test(raw);
    const placed = indented && heading && underHeading(line, heading) ||
      onOneLine(line.replace(TOOL_NAME, ""), indented);
    if (last?.at === at - 1 && !placed && CARETS.test(lines[at + 1] ?? "")) {
      last.sighting.quote = line;
      continue;
    }
    if (placed) {
      if (headingAlone && line.startsWith("--> ") && sightings.at(-1) === headingAlone) sightings.pop();
      const explains = last && (NOTE.test(placed.message) && DIAGNOSTIC.test(last.sighting.message) ||
        indented && !last.indented && RELATED.test(line));
      (explains ? related : sightings).push(placed);
      if (!explains) last = { sighting: placed, at, indented };
    } else if (last) last.sighting.quote ??= quotedSource(line, last.sighting);
    if (line && !indented) {
      heading = placed ? "" : line.slice(0, LONGEST_PATH);
      headingAlone = placed ? undefined : linelessError(collapseSpace(heading));
      if (headingAlone) sightings.push(headingAlone);
    } else if (line.startsWith("--> ")) heading = "";
  }
  return { sightings, related, lines };
}

function quotedSource(line: string, finding: Sighting): string | undefined {
  const quoted = NUMBERED_SOURCE.exec(line)?.groups;
  const hasGutter = /^[> ]*\d+ +[|│]/.test(line) || /^error TS\d/.test(finding.message);
  return quoted && hasGutter && Number(quoted.line) === finding.line ? quoted.source : undefined;
}

function onOneLine(line: string, indented: boolean): Sighting | undefined {
  for (const pattern of ONE_LINE) {
    const { path, line: number, message } = pattern.exec(line)?.groups ?? {};
    if (path === undefined || NOT_A_PATH.test(path)) continue;
    const isProse = /\s/.test(path) && (indented || !/[./\\]/.test(path));
    if (!isProse) return { path, line: Number(number), message: message!.trim() || "(no message)" };
  }
  return undefined;
}

function underHeading(line: string, heading: string): Sighting | undefined {
  const arrow = ARROW.exec(line)?.groups;
  if (arrow) return { path: arrow.path, line: Number(arrow.line), message: heading };
  const row = TABLE_ROW.exec(line)?.groups;
  if (!row) return undefined;
  const gap = row.message!.lastIndexOf("  ");
  const [message, rule] = gap < 0 ? [row.message!] : [row.message!.slice(0, gap), row.message!.slice(gap + 2)];
  return { path: heading, line: Number(row.line), message: message!.trim(), rule };
}
