import { LIMITS } from "../limits.ts";
import { withoutParents } from "./nesting.ts";
import { countOf, type NamedTest, type Runner, titled } from "./runner.ts";
import type { TestStatus } from "./test_report.ts";

const SUMMARY = /^(ok|FAIL|\?) *\t(\S+)(?:\t\d+\.\d+s|\t\(cached\)|[\t ]\[(no test files|\w+ failed)\])/;
/** With -cover, this is all that a package without tests prints. */
const UNTESTED = /^\t\S+\t\tcoverage: /;
const NONE_MATCHED = "testing: warning: no tests to run";
const RESULT = /^ *--- (PASS|FAIL|SKIP): (\S+) \(\d+\.\d+s\)$/;
const RESUMED = /^=== (?:RUN|CONT|NAME) +(\S+)$/;
const LOGGED = /^\s+((?:\S+|(?:\w:)?\/[^:]+)_test\.go):\d+/;
const OUTCOMES: Record<string, TestStatus> = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };

export const go: Runner = {
  name: "go",
  isSummary: (line) => SUMMARY.test(line) || UNTESTED.test(line),
  read({ before, summary }) {
    const [, outcome, path = "", remark] = SUMMARY.exec(summary) ?? [];
    const noneMatched = summary.endsWith("[no tests to run]") || before.includes(NONE_MATCHED);
    if (outcome === undefined || outcome === "?" || (outcome === "ok" && noneMatched)) {
      return { passed: 0, failed: 0, skipped: 0, tests: [] };
    }
    const tests = readTests(before, path);
    // The package did not build, or it died outside any test.
    if (outcome === "FAIL" && countOf(tests, "failed") === 0) {
      tests.push({ name: path, parents: [], scope: "", status: "failed", loadError: remark !== undefined });
    }
    return {
      passed: tests.length === 0 ? 1 : countOf(tests, "passed"),
      failed: outcome === "FAIL" ? countOf(tests, "failed") : 0,
      skipped: countOf(tests, "skipped"),
      tests,
    };
  },
};

function readTests(lines: string[], path: string): NamedTest[] {
  const results = new Map<string, TestStatus>();
  const files = new Map<string, string>();
  let topLevel = "";
  for (const line of lines) {
    const [, outcome, title = RESUMED.exec(line)?.[1]] = RESULT.exec(line) ?? [];
    if (title) topLevel = title.split("/", 1)[0]!;
    // With -count, one failure outweighs the passes.
    if (outcome && results.get(title!) !== "failed") results.set(title!, OUTCOMES[outcome]!);
    const logged = LOGGED.exec(line)?.[1];
    if (logged && !files.has(topLevel)) {
      files.set(topLevel, /[\\/]/.test(logged) ? logged : folderOf(path) + logged);
    }
  }
  const tests = [...results].map(([title, status]) => {
    const titles = splitTitle(title, results);
    return { ...titled(titles), scope: path, file: files.get(titles[0]!), status };
  });
  return withoutParents(tests.sort((a, b) => b.parents.length - a.parents.length));
}

/** A slash ends a parent's title only if that parent ran: a subtest's own name can hold slashes too. */
function splitTitle(title: string, known: ReadonlyMap<string, unknown>): string[] {
  const titles: string[] = [];
  let [start, end] = [0, -1];
  for (const part of title.split("/", LIMITS.nesting)) {
    end += part.length + 1;
    if (end === title.length || !known.has(title.slice(0, end))) continue;
    titles.push(title.slice(start, end));
    start = end + 1;
  }
  return [...titles, title.slice(start)];
}

/** Go prints import paths and bare file names, so the module's own path is taken to have the usual shape. */
function folderOf(path: string): string {
  const module =
    /^(?:(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|golang\.org)\/[^/]+\/|[^/.]+\.[^/]+\/)?[^/]+(?:\/v\d+)?\//;
  return `${path}/`.replace(module, "");
}
