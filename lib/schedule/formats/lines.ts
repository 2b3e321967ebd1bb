import { stripEscapes } from "../../words.ts";
import type { Scan, Sighting } from "../scan.ts";
import { checkAllClear } from "./all_clear.ts";

const LONGEST_PATH = 1000;
const PATH = String.raw`(?<path>(?:file://)?(?:/?[A-Za-z]:(?=[\\/]))?[^\s:|][^:|]{0,${LONGEST_PATH}}?)`;

/** The ways to put a place and a message on one line. */
const ONE_LINE = [
  String.raw`:(?<line>\d{1,9})(?::\d{1,9}(?:-\d{1,9})?(?=:| ))?(?::| - |(?<=:\d+:\d+) )`, // compilers, grep
  String.raw`\((?<line>\d{1,9})(?:,\d{1,9}){0,3}\): `, // tsc, MSBuild
  String.raw`: line (?<line>\d{1,9}), col \d{1,9}(?: -|,) `, // deno lint --compact, JSHint
].map((place) => new RegExp(`^${PATH}${place}(?<message>.*)$`, "s"));

/** Under its message, as rustc, deno lint and Ruff have it. */
const ARROW = new RegExp(String.raw`^--> ${PATH}:(?<line>\d{1,9}):\d+$`);
/** Under its file's name, as ESLint and Stylelint have it. */
const TABLE_ROW = /^(?<line>\d{1,9}):\d+ +(?:error|warning|✖|⚠) +(?<message>\S.*)$/s;

/** Has the shape of `path:line`, and is a time of day, a stack frame or a line of quoted source. */
const NOT_A_PATH = /(?:^|[\s[]|\dT)\d\d?$|^\d+\s.*[=;{(["]|^at |^In file included from /;

/** Reads `path:line[:column]: message`, and the few other layouts that common linters print by default. */
export function readLines(text: string, name: string): Scan {
  const lines = stripEscapes(text).split(/\r\n?|\n/);
  const sightings: Sighting[] = [];
  let heading = "";
  for (const raw of lines) {
    const line = raw.trim();
    const indented = /^\s/.test(raw);
    const sighting = indented && heading && underHeading(line, heading) || onOneLine(line, indented);
    if (sighting) sightings.push(sighting);
    if (line && !indented) heading = sighting ? "" : line.slice(0, LONGEST_PATH);
    else if (line.startsWith("--> ")) heading = "";
  }
  if (sightings.length === 0) checkAllClear(lines, name);
  return { sightings };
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
