import { Outline } from "./nesting.ts";
import { blocks, firstText, indentOf, type NamedTest, type Runner, tally, titled } from "./runner.ts";

const SUMMARY = /^(?:Tests: +(?:\d+ [a-z]+, ){0,9}\d+ total|No tests found, exiting with code \d)$/;
const FILE = /^ ?(?:PASS|FAIL) {1,2}(\S.*?\.\w+)(?: \(\d[^()]*\))?$/;
const LISTED = /^ +(?:([✓√])|[✕×]|(○ skipped|✎ todo)) (.*?)(?: \(\d+(?:\.\d+)? m?s\))?$/;
const FAILURE = /^ {2}● (.*)$/;

export const jest: Runner = {
  name: "jest",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary }) {
    const repeat = before.indexOf("Summary of all failing tests");
    const tests = blocks(repeat < 0 ? before : before.slice(0, repeat), FILE).flatMap(({ heading, body }) =>
      [...readListed(body), ...(heading[0]!.trimStart().startsWith("FAIL") ? readFailures(body) : [])]
        .map((test) => ({ ...test, file: heading[1]!, name: test.loadError ? heading[1]! : test.name }))
    );
    return {
      passed: tally(summary, "passed"),
      failed: tally(summary, "failed") + tests.filter((test) => test.loadError).length,
      skipped: tally(summary, "skipped", "todo"),
      tests,
    };
  },
};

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
