import { OpenTitles, withoutParents } from "./nesting.ts";
import { blocks, countOf, type NamedTest, type Runner, tally, titled } from "./runner.ts";

const SUMMARY = /^(?:(?:ok|FAILED) \| \d+ passed .*\| \d+ failed |error: No test modules found$)/;
const FILE = /^running \d+ tests? from (.+)$/;
const LISTED = /^( *)(\S.*) \.\.\.(?: (ok|FAILED|ignored|cancelled)(?: \(due to [^()]*\))?(?: \(\d[^()]*\))?)?$/;
const FAILURE = /^(\S.*)(?: => (\S+):\d+:\d+| \(uncaught error\))$/;

export const deno: Runner = {
  name: "deno",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary }) {
    const errorsAt = before.lastIndexOf(" ERRORS");
    const listed = withoutParents(readListed(errorsAt < 0 ? before : before.slice(0, errorsAt)));
    const failures = errorsAt < 0 ? [] : readFailures(before.slice(errorsAt));
    // A failure is located where `Deno.test` was called, which can be a helper; the listing has the test's file.
    const unexplained = Map.groupBy(failures.toReversed(), fullTitle);
    const explained = listed.map((test) =>
      test.status === "failed" ? { ...test, detail: unexplained.get(fullTitle(test))?.pop()?.detail } : test
    );
    const tests = [...explained, ...[...unexplained.values()].flat().reverse()];
    const passed = tally(summary, "passed");
    const failed = tally(summary, "failed");
    return {
      passed: listed.length > 0 ? Math.min(passed, countOf(listed, "passed")) : passed,
      failed: failed && (countOf(tests, "failed") || failed),
      skipped: tally(summary, "ignored"),
      tests,
    };
  },
};

function fullTitle({ parents, name }: NamedTest): string {
  return [...parents, name].join(" ... ");
}

function readListed(lines: string[]): NamedTest[] {
  const tests: NamedTest[] = [];
  const outline = new OpenTitles();
  let file: string | undefined;
  for (const line of lines) {
    file = FILE.exec(line)?.[1] ?? file;
    const [, indent = "", title, outcome] = LISTED.exec(line) ?? [];
    if (title === undefined) continue;
    outline.open(indent.length >> 1, title);
    if (outcome === undefined) continue;
    const status = outcome === "ok" ? "passed" : outcome === "ignored" ? "skipped" : "failed";
    // With --parallel, each line has its file and its whole title.
    const [label, own] = /^(\.\.?\/.*?) => /.exec(title) ?? [];
    if (label) tests.push({ ...titled(title.slice(label.length).split(" ... ")), file: own, status });
    else if (file) tests.push({ name: title, parents: outline.above(indent.length >> 1), file, status });
  }
  return tests;
}

function readFailures(lines: string[]): NamedTest[] {
  return blocks(lines.slice(0, lines.lastIndexOf(" FAILURES")), FAILURE).map((
    { heading: [, title, file], body },
  ) => ({
    ...titled(title!.split(" ... ")),
    file: file ?? title,
    status: "failed",
    detail: body,
    loadError: file === undefined,
  }));
}
