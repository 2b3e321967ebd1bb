import { OpenTitles } from "./nesting.ts";
import { blocks, indentOf, type NamedTest, type Runner, tally, titled, upTo, withoutDuration } from "./runner.ts";

const SUMMARY = /^(?:Tests: +(?:\d+ [a-z]+, ){0,9}\d+ total|No tests found, exiting with code \d)$/;
const FILE = /^ ?(PASS|FAIL) {1,3}(\S.*?\.\w+)(?: \(\d[^()]*\))?$/;
/** The `github-actions` reporter folds each file's errors into a group. */
const ERROR_GROUP = /^::group::Errors thrown in (.+)$/;
const LISTED = /^ +(?:([✓√])|[✕×]|(○ skipped|✎ todo)) (.*)$/;
const FAILURE = /^ {2}● (.*)$/;
/**
 * With any of these, Jest names no passes. It also looks at CODEX_SANDBOX, GOOSE_PROVIDER and REPL_ID, which are left
 * alone because a project's own code may need them.
 */
const AGENT_MARKS = [
  "AI_AGENT",
  "AUGMENT_AGENT",
  "CLAUDE_CODE",
  "CLAUDECODE",
  "CODEX_THREAD_ID",
  "CURSOR_AGENT",
  "GEMINI_CLI",
  "OPENCODE",
];

export const jest: Runner = {
  name: "jest",
  isSummary: (line) => SUMMARY.test(line),
  environment: (current) => Object.fromEntries(AGENT_MARKS.filter((name) => current[name]).map((name) => [name, ""])),
  read({ before, summary }) {
    const repeat = before.indexOf("Summary of all failing tests");
    const lines = repeat < 0 ? before : before.slice(0, repeat);
    const usual = blocks(upTo(lines, ERROR_GROUP), FILE)
      .flatMap(({ heading: [, outcome, place], body }) => readFile(place!, outcome === "FAIL", body));
    const grouped = usual.some(({ status }) => status === "failed") ? [] : blocks(before, ERROR_GROUP)
      .flatMap(({ heading: [, place], body }) => readFile(place!, true, ["", ...upTo(body, /^::endgroup::/)]));
    const tests = [...usual, ...grouped];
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
  const outline = new OpenTitles();
  for (const line of lines) {
    if (!line.startsWith("  ")) break;
    const depth = (indentOf(line) >> 1) - 1;
    const [listed, passed, skipped, name = ""] = LISTED.exec(line) ?? [];
    if (!listed) outline.open(depth, line.trim());
    if (passed) tests.push({ name: withoutDuration(name), parents: outline.above(depth), status: "passed" });
    if (skipped) tests.push({ name, parents: outline.above(depth), status: "skipped" });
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
    detail: upTo(first!.body, /^\S/),
    loadError: title === "Test suite failed to run",
  }));
}
