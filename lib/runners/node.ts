import { showsOnlyLoadErrors } from "./load_errors.ts";
import { Outline, withoutParents } from "./nesting.ts";
import { blocks, countOf, firstMatch, firstText, type NamedTest, type Runner } from "./runner.ts";

const TAP_SUBTEST = /^( *)# Subtest: (.*)$/;
const TAP_RESULT = /^( *)(ok|not ok) \d+ - (.*?)( # (?:SKIP|TODO|EXPECTED FAILURE)\b.*)?$/;
const SPEC_SUITE = /^( *)▶ (.*)$/;
const SPEC_RESULT = /^( *)([✔✖﹣⚠▶]) (.*) \(\d+(?:\.\d+)?ms\)( # .*)?$/;
const SPEC_FAILURE = /^test at (.+):\d+:\d+$/;

export const node: Runner = {
  name: "node",
  isSummary: (line, at, lines) =>
    /^[#ℹ] tests \d+$/.test(line) &&
    lines.slice(at + 1, at + 6).some((next) => /^[#ℹ] cancelled \d+$/.test(next)),
  read({ before, summary, after }) {
    const counts = after.slice(0, 7);
    const amount = (label: string) => Number(firstMatch(counts, new RegExp(`^[#ℹ] ${label} (\\d+)$`)) ?? 0);
    const results = summary.startsWith("#") ? readTap(before) : readSpec(before, after);
    const leaves = withoutParents(results);
    // A file in which no test ran is reported as a test that passed.
    const tests = leaves.filter((test) => test.status !== "passed" || !isFile(test));
    const passed = amount("pass") - (leaves.length - tests.length);
    const failed = amount("fail") + amount("cancelled");
    return {
      passed: results.length > 0 ? Math.max(0, Math.min(passed, countOf(tests, "passed"))) : passed,
      failed: failed && (countOf(tests, "failed") || failed),
      skipped: amount("skipped") + amount("todo"),
      tests,
    };
  },
};

function isFile({ name, parents }: NamedTest): boolean {
  if (parents.length > 0 || !/\.[cm]?[jt]sx?$/.test(name)) return false;
  return !name.includes(" ") || /^(?:\/|\w:\\)|[._-](?:test|spec)\.|\b(?:tests?|spec)[\\/]/.test(name);
}

/** `printed` is the output since the result before: where a file that crashed says why. */
function result(test: NamedTest, printed: string[]): NamedTest {
  if (test.status !== "failed" || !isFile(test)) return { ...test, scope: "" };
  return { ...test, file: test.name, loadError: showsOnlyLoadErrors(printed) };
}

function readTap(lines: string[]): NamedTest[] {
  const tests: NamedTest[] = [];
  const outline = new Outline();
  const unescape = (title: string) => title.replace(/\\([#\\])/g, "$1");
  let printed: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const subtest = TAP_SUBTEST.exec(line);
    if (subtest) outline.open(subtest[1]!.length >> 2, unescape(subtest[2]!));
    else if (line.startsWith("# ")) printed.push(line.slice(2));
    const [, indent, outcome, title, directive] = TAP_RESULT.exec(line) ?? [];
    if (indent === undefined) continue;
    const yaml: string[] = [];
    if (lines[at + 1] === `${indent}  ---`) {
      while (++at < lines.length && lines[at] !== `${indent}  ...`) {
        yaml.push(lines[at]!.slice(indent.length + 2));
      }
    }
    if (outcome === "ok" && yaml.includes("type: 'suite'")) continue;
    tests.push(result({
      name: unescape(title!),
      parents: outline.above(indent.length >> 2),
      status: directive ? "skipped" : outcome === "ok" ? "passed" : "failed",
      file: firstMatch(yaml, /^location: ['"](.+):\d+:\d+['"]$/)?.replaceAll("\\\\", "\\"),
      error: tapError(yaml),
    }, printed));
    printed = [];
  }
  return tests;
}

function tapError(yaml: string[]): string | undefined {
  const at = yaml.findIndex((line) => line.startsWith("error: "));
  if (at < 0) return undefined;
  const message = yaml[at] === "error: |-" ? yaml[at + 1]?.trim() : yaml[at]!.slice("error: '".length, -1);
  return `${firstMatch(yaml, /^name: '(\w+)'$/) ?? "Error"}: ${message}`;
}

function readSpec(lines: string[], after: string[]): NamedTest[] {
  // The list after the summary has each failure's file and error; its line, with the duration, is the same.
  const details = Map.groupBy(blocks(after, SPEC_FAILURE).reverse(), ({ body }) => body[0]);
  const tests: NamedTest[] = [];
  const outline = new Outline();
  let since = 0;
  for (const [at, line] of lines.entries()) {
    const [, indent, mark, name, directive] = SPEC_RESULT.exec(line) ?? [];
    if (indent === undefined) {
      const suite = SPEC_SUITE.exec(line);
      if (suite) outline.open(suite[1]!.length >> 1, suite[2]!);
    } else if (mark !== "▶" && !SPEC_FAILURE.test(lines[at - 1] ?? "")) {
      const detail = details.get(line.trimStart())?.pop();
      tests.push(result({
        name: name!,
        parents: outline.above(indent.length >> 1),
        status: directive ? "skipped" : mark === "✔" ? "passed" : mark === "✖" ? "failed" : "skipped",
        file: detail?.heading[1],
        error: detail && firstText(detail.body.slice(1)),
      }, lines.slice(since, at)));
      since = at;
    }
  }
  return tests;
}
