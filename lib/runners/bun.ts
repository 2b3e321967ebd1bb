import { type NamedTest, type Runner, tally, titled, upTo } from "./runner.ts";
import { findError } from "./printed_error.ts";

const SUMMARY = /^(?:Ran \d+ tests? across \d+ files?\.(?: \[|$)|error: regex ".*" matched 0 tests\.)/;
const COUNT = /^ +\d+ [a-z]/;
const FILE = /^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/;
const RESULT = /^(?:(\(pass\)|✓)|(\(fail\)|✗)|\((?:skip|todo)\)|[»✎]) (.*?)(?: \[\d+(?:\.\d+)?m?s\])?$/;
/** After many tests, those that did not pass are listed again. */
const RECAP = /^\d+ tests? (?:failed|skipped|todo):$/;
const UNHANDLED = "# Unhandled error between tests";

export const bun: Runner = {
  name: "bun",
  start: /^bun test v\d/,
  isSummary: (line) => SUMMARY.test(line),
  read({ before }) {
    const counts = before.slice(before.lastIndexOf("") + 1).filter((line) => COUNT.test(line)).join();
    return {
      passed: tally(counts, "pass"),
      failed: Math.max(tally(counts, "fail"), tally(counts, "error", "errors")),
      skipped: tally(counts, "skip", "todo"),
      tests: readTests(upTo(before, RECAP)),
    };
  },
};

/** A test's error comes above its result. */
function readTests(lines: string[]): NamedTest[] {
  const tests: NamedTest[] = [];
  let file: string | undefined;
  let since = 0;
  for (const [at, line] of lines.entries()) {
    const opened = FILE.exec(line)?.[1];
    const [, passed, failed, title] = RESULT.exec(line) ?? [];
    if (title !== undefined && file) {
      const printed = failed ? lines.slice(since, at) : [];
      const error = printed.findIndex((text) => text.startsWith("error: "));
      const timeout = /^ +\^ (this test .*)/.exec(lines[at + 1] ?? "")?.[1];
      const detail = error < 0 ? findError(printed) ?? [timeout ?? ""] : printed.slice(error);
      tests.push({
        ...titled(title.split(" > ")),
        file,
        status: passed ? "passed" : failed ? "failed" : "skipped",
        detail,
      });
    } else if (line === UNHANDLED && file) {
      const detail = upTo(lines.slice(at + 2, at + 100), /^-{20,}$/);
      tests.push({ name: file, parents: [], file, status: "failed", loadError: true, detail });
    }
    file = opened ?? file;
    if (opened || title !== undefined) since = at + 1;
  }
  return tests;
}
