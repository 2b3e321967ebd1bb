import { OpenTitles } from "./nesting.ts";
import { blocks, firstMatch, indentOf, type NamedTest, type Runner, titled, withoutDuration } from "./runner.ts";

const SUMMARY = /^(?: {2}(\d+) passing \(\d+[a-z]{1,2}\)$|Error: No test files found)/;
const LISTED = /^ {2,}([✔✓√-]|\d+\)) (.*)$/;
/** The lines of a stack or an object that a test logged, which are indented as suites are. */
const LOGGED = /^ +(?:at .*:\d+\)?$|[}\]]|\S+: (?:[\d'"]|true$|false$|null$))|[,{[]$/;
const FAILURE = /^ {2}(\d+)\) (.*)$/;
const FRAME = /^ +at (?:[^(]* \()?([^(]+):\d+:\d+\)?$/;

export const mocha: Runner = {
  name: "mocha",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary, after }) {
    const counts = after.slice(0, 2);
    const failed = Number(firstMatch(counts, /^ {2}(\d+) failing$/) ?? 0);
    const failures = blocks(after, FAILURE).slice(0, failed)
      .map(({ heading, body }) => readFailure([heading[2]!, ...body]));
    const skipped = Number(firstMatch(counts, /^ {2}(\d+) pending$/) ?? 0);
    const tests = inOrder(readListed(before), failures);
    // A diff or a list that an earlier program printed looks like pending tests.
    const dashed = tests.filter(({ status }) => status === "skipped");
    const strays = new Set(dashed.slice(0, Math.max(0, dashed.length - skipped)));
    return {
      passed: Number(SUMMARY.exec(summary)![1] ?? 0),
      failed,
      skipped,
      tests: tests.filter((test) => !strays.has(test)).map((test) => ({ ...test, scope: "" })),
    };
  },
};

/** A listed test, or the number under which a failure is explained after the summary. */
type Entry = NamedTest | number;

function readListed(lines: string[]): Entry[] {
  const entries: Entry[] = [];
  const outline = new OpenTitles();
  for (const line of lines.filter((line) => line.startsWith("  "))) {
    const depth = (indentOf(line) >> 1) - 1;
    const [, mark, name = ""] = LISTED.exec(line) ?? [];
    if (mark?.endsWith(")")) entries.push(parseInt(mark));
    else if (mark) {
      const parents = outline.above(depth);
      entries.push(
        mark === "-"
          ? { name, parents, status: "skipped" }
          : { name: withoutDuration(name), parents, status: "passed" },
      );
    } else if (!LOGGED.test(line)) outline.open(depth, line.trim());
  }
  return entries;
}

/** Only their order tells apart two tests with one title, so each failure goes where it ran. */
function inOrder(entries: Entry[], failures: NamedTest[]): NamedTest[] {
  const tests = entries.flatMap((entry) => typeof entry === "number" ? failures[entry - 1] ?? [] : entry);
  // The same numbers can stand further up, where an earlier run explained its own failures.
  return [...new Set([...failures, ...tests].reverse())].reverse();
}

function readFailure(lines: string[]): NamedTest {
  // The title has a line for each suite, ever deeper, and ends in a colon.
  let end = 1;
  while (lines[end] && indentOf(lines[end]!) === 5 + 2 * end) end++;
  const titles = lines.slice(0, end).map((line) => line.trim());
  const { name, parents } = titled(titles);
  const frames = lines.flatMap((line) => FRAME.exec(line)?.[1] ?? []);
  return {
    name: name.replace(/:$/, ""),
    parents,
    status: "failed",
    file: frames.findLast((path) => !/^node:|node_modules/.test(path)),
    detail: lines.slice(end),
  };
}
