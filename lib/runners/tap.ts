import { InputError } from "../errors.ts";
import { count } from "../words.ts";
import { OpenTitles, withoutParents } from "./nesting.ts";
import { counted, type NamedTest, type ResultFormat } from "./runner.ts";
import { splitLines } from "./streams.ts";

const VERSION = /^TAP version \d+$/;
const PLAN = /^1\.\.(\d+)(?: +#.*)?$/;
const BAIL_OUT = /^ *Bail out! *(.*)$/;
/** Go's `ok`, with its tab, is no test point. */
const POINT = /^( *)(not )?ok(?: (\d+))?(?: (?! *\t)(.*))?$/;
const DIRECTIVE = /(?:^|\s)# *(?:skip|todo)/i;
const SUBTEST = /^( *)# Subtest: (.*)$/;

/** The report whose end is being looked for. */
interface Open {
  first: number;
  last: number;
  points: number;
  isNumbered?: boolean;
  /** Where the plan came first. */
  planned?: number;
  /** The line that ends the YAML or the braces after the last point. */
  awaited?: string;
}

export const tap: ResultFormat = {
  name: "tap",
  find: findReports,
  read(lines, _project, source) {
    const planned = lines.map((line) => PLAN.exec(line)?.[1]).find(Boolean);
    const bailed = lines.map((line) => BAIL_OUT.exec(line)).find(Boolean);
    if (planned === undefined && !bailed) throw new InputError(`${source}: the TAP has no plan, so it may be cut off`);
    const { tests, points } = readPoints(lines);
    const problem = bailed
      ? `Bailed out: ${bailed[1]}`
      : points !== Number(planned) && `Planned ${count(Number(planned), "test")}, and ran ${points}`;
    const unfinished: NamedTest[] = problem
      ? [{ name: "(plan)", parents: [], status: "failed", detail: [problem] }]
      : [];
    return counted([...withoutParents(tests), ...unfinished]);
  },
};

/** Only a plan makes a report, since other programs print "ok" too. */
function findReports(lines: readonly string[]): [number, number][] {
  const reports: [number, number][] = [];
  let open: Open | undefined;
  const close = (): undefined => {
    if (open?.planned !== undefined && open.points > 0) reports.push([open.first, open.last]);
  };
  for (const [at, line] of lines.entries()) {
    const fresh = { first: at, last: at, points: 0 };
    const [, indent, , number] = POINT.exec(line) ?? [];
    const planned = PLAN.exec(line)?.[1];
    if (VERSION.test(line)) open = close() ?? fresh;
    else if (planned !== undefined && open?.planned === undefined && open?.points) {
      // What `tail` leaves of Node's output is read by its totals.
      if (!lines[at + 2]?.startsWith("# suites ")) reports.push([open.first, at]);
      open = undefined;
    } else if (planned === "0") {
      open = close();
      reports.push([at, at]);
    } else if (planned !== undefined) open = close() ?? { ...fresh, planned: Number(planned) };
    else if (open && BAIL_OUT.test(line)) {
      reports.push([open.first, at]);
      open = undefined;
    } else if (indent === "" && (number !== undefined || (open ? !open.isNumbered : line !== "ok"))) {
      const isNext = number === undefined ? open && open.points === open.planned : number === "1" && open?.points;
      open = (isNext ? close() : open) ?? fresh;
      const awaited = line.endsWith(" {") ? "}" : /^ +---$/.exec(lines[at + 1] ?? "")?.[0].replace("---", "...");
      Object.assign(open, { last: at, points: open.points + 1, isNumbered: number !== undefined, awaited });
    } else if (SUBTEST.test(line)) open ??= fresh;
    else if (open && line === open.awaited) Object.assign(open, { last: at, awaited: undefined });
    else if (open?.last === at - 1 && /^[#\s]/.test(line)) open.last = at;
  }
  close();
  return reports;
}

function readPoints(lines: string[]): { tests: NamedTest[]; points: number } {
  const tests: NamedTest[] = [];
  const outline = new OpenTitles();
  /** Vitest gives a suite's result first, and its tests after it in braces. */
  const braced: NamedTest[] = [];
  let points = 0;
  let diagnostics: string[] = [];
  let yamlEnd: string | undefined;
  for (const line of lines) {
    const [, indent, failed, number, text = ""] = (yamlEnd === undefined && POINT.exec(line)) || [];
    const subtest = yamlEnd === undefined && SUBTEST.exec(line);
    if (subtest) outline.open(subtest[1]!.length >> 2, subtest[2]!);
    else if (indent !== undefined) {
      if (indent === "") points++;
      const depth = indent.length >> 2;
      const name = titleOf(text) || `test ${number ?? points}`;
      const status = DIRECTIVE.test(text) ? "skipped" : failed ? "failed" : "passed";
      const test: NamedTest = { name, parents: outline.above(depth), status, detail: diagnostics = [] };
      if (text.endsWith(" {")) outline.open(depth, name);
      (text.endsWith(" {") ? braced : tests).push(test);
    } else if (line === yamlEnd) yamlEnd = undefined;
    else if (yamlEnd === undefined && /^ +---$/.test(line) && diagnostics.length === 0) {
      yamlEnd = line.replace("---", "...");
    } else if (yamlEnd === undefined && line.trim() === "}" && braced.length > 0) tests.push(braced.pop()!);
    else diagnostics.push(line);
  }
  const explained = [...tests, ...braced.reverse()]
    .map((test) => ({ ...test, detail: test.status === "failed" ? readDiagnostics(test.detail!) : undefined }));
  return { tests: explained, points };
}

function titleOf(text: string): string {
  return text.replace(/^ *- ?/, "").split(/(?:^|\s)# *(?:skip|todo|time=)/i)[0]!.replace(/ \{$/, "")
    .replace(/\\([#\\])/g, "$1").trim();
}

/** What follows a failure is YAML, JSON or comments, and often not well formed. */
function readDiagnostics(lines: string[]): string[] {
  const said = lines
    .filter((line) =>
      !/^\s*(?:1\.\.\d+$|# +(?:Failed test\b|Looks like you |(?:tests|pass|fail|skip) +\d+$))/.test(line)
    )
    .map((line) => line.replace(/^\s*# ?/, ""));
  const message = messageOfJson(said[0] ?? "");
  if (message !== undefined) return splitLines(message);
  // The place can come first, and would end the message.
  const isPlace = (line: string): boolean => /^\s*(?:at:? |\(in test file )/.test(line);
  const stack = said.findIndex((line) => /^\s*stack:/.test(line));
  const fields = (stack < 0 ? said : said.slice(0, stack))
    .filter((line) => !/^\s*(?:error:$|(?:name|severity|duration_ms): )/.test(line))
    .map((line) => line.replace(/^\s*message: ["']?|(?<=^\s*\^?)"$/, ""));
  return [...fields.filter((line) => !isPlace(line)), ...said.filter(isPlace)];
}

function messageOfJson(line: string): string | undefined {
  try {
    const { message } = JSON.parse(line);
    return typeof message === "string" ? message : undefined;
  } catch {
    return undefined;
  }
}
