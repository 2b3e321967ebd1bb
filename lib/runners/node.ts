import { showsOnlyLoadErrors } from "./load_errors.ts";
import { OpenTitles, withoutParents } from "./nesting.ts";
import {
  blocks,
  countOf,
  firstMatch,
  type NamedTest,
  type Project,
  type Runner,
  type RunResults,
  upTo,
} from "./runner.ts";
import { findError } from "./printed_error.ts";

const TAP_SUBTEST = /^( *)# Subtest: (.*)$/;
const TAP_RESULT = /^( *)(ok|not ok) \d+ - (.*?)( # (?:SKIP|TODO|EXPECTED FAILURE)\b.*)?$/;
const SPEC_SUITE = /^( *)▶ (.*)$/;
const SPEC_RESULT = /^( *)([✔✖﹣⚠▶]) (.*) \(\d+(?:\.\d+)?ms\)( # .*)?$/;
const SPEC_FAILURE = /^test at ((.+):\d+):\d+$/;
/** The names that Node looks for when it is given none, and the like. */
const TEST_FILE = /^(?:\/|\w:\\)|(?:^|[\\/._-])(?:test|spec)\.\w+$|(?:^|[\\/])(?:test-|(?:tests?|spec|__tests__)[\\/])/;

export const node: Runner = {
  name: "node",
  start: /^TAP version 13$/,
  isSummary: (line, at, lines, hasStarted) =>
    (hasStarted ? /^# tests \d+$/ : /^[#ℹ] tests \d+$/).test(line) &&
    lines.slice(at + 1, at + 6).some((next) => /^[#ℹ] cancelled \d+$/.test(next)),
  read({ before, summary, after }, project) {
    const results = summary.startsWith("#") ? readTap(before, project) : readSpec(before, after, project);
    return withTotals(results, after.slice(0, 7), project);
  },
};

/** Node's JUnit reporter ends with its usual totals, as comments. */
export function nodeTotals(report: readonly string[]): string[] | undefined {
  const totals = report.slice(-12).flatMap((line) => /^\s*<!-- (\w+ \d+) -->$/.exec(line)?.[1] ?? []);
  return totals.some((total) => total.startsWith("cancelled ")) ? totals.map((total) => `# ${total}`) : undefined;
}

/** Reads the cases of Node's JUnit reporter, which does not say why a file crashed. */
export function readNodeCases(cases: NamedTest[], totals: string[], project: Project): RunResults {
  const results = cases.map((test) => {
    const cause = test.detail?.findIndex((line) => line.startsWith("  cause: ")) ?? -1;
    const detail = cause < 0
      ? test.detail
      : [test.detail![cause]!.replace("cause: ", ""), ...test.detail!.slice(cause + 1)];
    const read = result({ ...test, detail }, [], project);
    return read.loadError === undefined ? read : { ...read, loadError: true };
  });
  return withTotals(results, totals, project);
}

function withTotals(results: NamedTest[], totals: string[], project: Project): RunResults {
  const amount = (label: string) => Number(firstMatch(totals, new RegExp(`^[#ℹ] ${label} (\\d+)$`)) ?? 0);
  const leaves = withoutParents(results);
  // A file in which no test ran is reported as a test that passed.
  const tests = leaves.filter((test) => test.status !== "passed" || !isFile(test, project));
  const passes = Math.max(0, amount("pass") - (leaves.length - tests.length));
  const failed = amount("fail") + amount("cancelled");
  // Except in TAP, an empty suite is listed just as a test that passed, so a list that is too long cannot be trusted.
  const isTooLong = countOf(tests, "passed") > passes;
  return {
    passed: results.length > 0 ? Math.min(passes, countOf(tests, "passed")) : passes,
    failed: failed && (countOf(tests, "failed") || failed),
    skipped: amount("skipped") + amount("todo"),
    tests: isTooLong ? tests.filter(({ status }) => status !== "passed") : tests,
  };
}

/** Whether a result stands for a file that Node ran, and not for a test that is titled after one. */
function isFile({ name, parents, file }: NamedTest, project: Project): boolean {
  if (parents.length > 0 || !/\.[cm]?[jt]sx?$/.test(name)) return false;
  const [title, path] = [name, file ?? ""].map((text) => `/${text}`.replaceAll("\\", "/").replace("//", "/"));
  if (file !== undefined) return title!.endsWith(path!) || path!.endsWith(title!);
  if (TEST_FILE.test(name)) return true;
  const text = project.read(name);
  return text !== undefined && (project.command.includes(name) || /node:test|\bassert\b/.test(text));
}

/** `printed` is the output since the result before: where a file that crashed says why. */
function result(test: NamedTest, printed: string[], project: Project): NamedTest {
  if (test.status !== "failed" || !isFile(test, project)) return { ...test, scope: "" };
  const detail = findError(printed) ?? test.detail;
  return { ...test, file: test.name, place: undefined, detail, loadError: showsOnlyLoadErrors(printed) };
}

function readTap(lines: string[], project: Project): NamedTest[] {
  const tests: NamedTest[] = [];
  const outline = new OpenTitles();
  const unescape = (title: string) => title.replace(/\\([#\\])/g, "$1");
  let printed: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const subtest = TAP_SUBTEST.exec(line);
    if (subtest) outline.open(subtest[1]!.length >> 2, unescape(subtest[2]!));
    else if (line.startsWith("# ")) printed.push(unescape(line.slice(2)));
    const [, indent, outcome, title, directive] = TAP_RESULT.exec(line) ?? [];
    if (indent === undefined) continue;
    const yaml: string[] = [];
    if (lines[at + 1] === `${indent}  ---`) {
      while (++at < lines.length && lines[at] !== `${indent}  ...`) {
        yaml.push(lines[at]!.slice(indent.length + 2));
      }
    }
    if (outcome === "ok" && yaml.includes("type: 'suite'")) continue;
    const place = firstMatch(yaml, /^location: ['"](.+:\d+):\d+['"]$/)?.replaceAll("\\\\", "\\");
    tests.push(result(
      {
        name: unescape(title!),
        parents: outline.above(indent.length >> 2),
        status: directive ? "skipped" : outcome === "ok" ? "passed" : "failed",
        file: place?.replace(/:\d+$/, ""),
        place,
        detail: outcome === "ok" ? undefined : tapDetail(yaml),
      },
      printed,
      project,
    ));
    printed = [];
  }
  return tests;
}

/** The error as the other reporters print it: message, stack and properties. */
function tapDetail(yaml: string[]): string[] {
  const field = (name: string): string[] => {
    const at = yaml.findIndex((line) => line.startsWith(`${name}: `));
    const value = yaml[at]?.slice(name.length + 2) ?? "";
    if (value !== "|-") return at < 0 ? [] : [value.replace(/^(['"`])(.*)\1$/, "$2")];
    return upTo(yaml.slice(at + 1), /^\S/).map((line) => line.slice(2));
  };
  const [message = "", ...more] = field("error");
  const stack = field("stack").map((frame) => `at ${frame}`);
  const values = stack.length > 0 ? yaml.filter((line) => /^(?:expected|actual): /.test(line)) : [];
  return [`${field("name")[0] ?? "Error"}: ${message}`, ...more, ...stack, ...values];
}

function readSpec(lines: string[], after: string[], project: Project): NamedTest[] {
  // The list after the summary has each failure's file and error; its line, with the duration, is the same.
  const details = Map.groupBy(blocks(after, SPEC_FAILURE).reverse(), ({ body }) => body[0]);
  const tests: NamedTest[] = [];
  const outline = new OpenTitles();
  let since = 0;
  for (const [at, line] of lines.entries()) {
    const [, indent, mark, name, directive] = SPEC_RESULT.exec(line) ?? [];
    if (indent === undefined) {
      const suite = SPEC_SUITE.exec(line);
      if (suite) outline.open(suite[1]!.length >> 1, suite[2]!);
    } else if (mark !== "▶" && !SPEC_FAILURE.test(lines[at - 1] ?? "")) {
      const failure = details.get(line.trimStart())?.pop();
      tests.push(result(
        {
          name: name!,
          parents: outline.above(indent.length >> 1),
          status: directive ? "skipped" : mark === "✔" ? "passed" : mark === "✖" ? "failed" : "skipped",
          file: failure?.heading[2],
          place: failure?.heading[1],
          detail: failure && upTo(failure.body.slice(1), /^\S/),
        },
        lines.slice(since, at),
        project,
      ));
      since = at;
    }
  }
  return tests;
}
