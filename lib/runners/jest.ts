import { Outline } from "./nesting.ts";
import { blocks, firstText, indentOf, type NamedTest, type Runner, tally, titled } from "./runner.ts";

const SUMMARY = /^(?:Tests: +(?:\d+ [a-z]+, ){0,9}\d+ total|No tests found, exiting with code \d)$/;
const FILE = /^ ?(PASS|FAIL) {1,3}(\S.*?\.\w+)(?: \(\d[^()]*\))?$/;
const LISTED = /^ +(?:([✓√])|[✕×]|(○ skipped|✎ todo)) (.*?)(?: \(\d+(?:\.\d+)? m?s\))?$/;
const FAILURE = /^ {2}● (.*)$/;

export const jest: Runner = {
  name: "jest",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary }) {
    const repeat = before.indexOf("Summary of all failing tests");
    const tests = blocks(repeat < 0 ? before : before.slice(0, repeat), FILE)
      .flatMap(({ heading: [, outcome, place], body }) => readFile(place!, outcome === "FAIL", body));
    return {
      passed: tally(summary, "passed"),
      failed: tally(summary, "failed") + tests.filter((test) => test.loadError).length,
      skipped: tally(summary, "skipped", "todo"),
      tests,
    };
  },
};

/** `place` is the file, after its project's display name if it has one. */
function readFile(place: string, hasFailed: boolean, lines: string[]): NamedTest[] {
  const [label = "", project] = /^([^\s/]+) +(?=\S*\/)/.exec(place) ?? [];
  const file = place.slice(label.length);
  return [...readListed(lines), ...(hasFailed ? readFailures(lines) : [])]
    .map((test) => ({
      ...test,
      file,
      name: test.loadError ? file : test.name,
      parameters: project && ` |${project}|`,
    }));
}

/** The passes and skips of a verbose run, which stand right under their file. */
function readListed(lines: string[]): NamedTest[] {
  const tests: NamedTest[] = [];
  const outline = new Outline();
  for (const line of lines) {
    if (!line.startsWith("  ")) break;
    const depth = (indentOf(line) >> 1) - 1;
    const [listed, passed, skipped, name = ""] = LISTED.exec(line) ?? [];
    if (!listed) outline.open(depth, line.trim());
    if (passed || skipped) {
      tests.push({ name, parents: outline.above(depth), status: passed ? "passed" : "skipped" });
    }
  }
  return tests;
}

function readFailures(lines: string[]): NamedTest[] {
  // A test with several errors has a heading for each.
  const headings = Map.groupBy(blocks(lines, FAILURE), ({ heading }) => heading[1]!);
  headings.delete("Console");
  return [...headings].map(([title, [first]]) => ({
    ...titled(title.split(" › ")),
    status: "failed",
    error: firstText(first!.body),
    loadError: title === "Test suite failed to run",
  }));
}
