import { blocks, type NamedTest, type Runner, upTo } from "./runner.ts";

const SUMMARY =
  /^(?:OK \((\d+) tests?, \d+ assertions?\)|Tests: (\d+), Assertions: \d+(?:, [A-Za-z ]+: \d+)*\.|No tests executed!)$/;
const SECTION = /^(?:There (?:was|were) \d+ ([A-Za-z ]+?)s?|\d+ tests? triggered .*):$/;
const ENTRY = /^\d+\) ([\w\\]+)::(\w+)( with data set (?:#\d+|".*?"(?= \(|$)))?/;
const FRAME = /^(\S.*\.php):\d+$/;
const SENTENCE = /^ ([✔✘↩∅☢⚠]) (.*?)(?: \[[\d.]+ ms\])?$/;
const STATUSES: Record<string, NamedTest["status"] | undefined> = {
  "failure": "failed",
  "error": "failed",
  "skipped test": "skipped",
  "incomplete test": "skipped",
};

export const phpunit: Runner = {
  name: "phpunit",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary }) {
    const [, allPassed, total] = SUMMARY.exec(summary)!;
    const amount = (label: string) => Number(new RegExp(`, ${label}: (\\d+)`).exec(summary)?.[1] ?? 0);
    const [failed, skipped] = [amount("Failures") + amount("Errors"), amount("Skipped") + amount("Incomplete")];
    const tests = blocks(before, SECTION).flatMap(({ heading: [, kind = ""], body }) => {
      const status = STATUSES[kind];
      return status ? blocks(body, ENTRY).map((entry) => ({ ...readEntry(entry.heading, entry.body), status })) : [];
    });
    return {
      passed: Math.max(0, Number(total ?? allPassed ?? 0) - failed - skipped),
      failed,
      skipped,
      tests: tests.length > 0 ? tests : readTestDox(before),
    };
  },
};

function readEntry([, suite, name, parameters]: string[], body: string[]): Omit<NamedTest, "status"> {
  const detail = upTo(body, /^(?:--|FAILURES!|ERRORS!|OK, but .*)$/);
  const paths = detail.flatMap((line) => FRAME.exec(line)?.[1] ?? []);
  const own = suite!.split("\\").at(-1)!;
  const file = paths.findLast((path) => path.split(/[\\/]/).at(-1) === `${own}.php`) ?? paths.at(-1);
  return { name: name!, parents: [own], parameters, scope: suite!.split("\\").slice(0, -1).join("."), file, detail };
}

/** With --testdox, each test is a sentence under its class. */
function readTestDox(lines: string[]): NamedTest[] {
  const listing = upTo(lines, /^Summary of non-successful tests:$/);
  let suite = "";
  return listing.flatMap((line, at): NamedTest[] => {
    const [, mark, name] = SENTENCE.exec(line) ?? [];
    if (name === undefined) return [];
    if (listing[at - 2] === "" && /^\S/.test(listing[at - 1]!)) suite = listing[at - 1]!;
    const detail = mark === "✘"
      ? upTo(listing.slice(at + 1, at + 300), /^(?! +│)/).map((text) => text.replace(/^ +│ ?/, ""))
      : [];
    const status = mark === "✘" ? "failed" : "↩∅".includes(mark!) ? "skipped" : "passed";
    return [{ name, parents: [suite], scope: "", status, detail }];
  });
}
