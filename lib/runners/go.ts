import { LIMITS } from "../limits.ts";
import { withoutParents } from "./nesting.ts";
import { blocks, countOf, type NamedTest, type Runner, titled, upTo } from "./runner.ts";
import type { TestStatus } from "./test_report.ts";

const SUMMARY = /^(ok|FAIL|\?) *\t(\S+)(?:\t\d+\.\d+s|\t\(cached\)|[\t ]\[(no test files|\w+ failed)\])/;
/** With -cover, this is all that a package without tests prints. */
const UNTESTED = /^\t\S+\t\tcoverage: /;
const NONE_MATCHED = "testing: warning: no tests to run";
/** Any of these can follow what a test printed with no line end. */
const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \(\d+\.\d+s\)$/;
const RESUMED = /=== (?:RUN|CONT|NAME) +(\S+)$/;
const GLUED_LOG = / {4}[\w.-]+\.go:\d+: /;
const LOGGED = /^\s+((?:\S+|(?:\w:)?\/[^:]+)_test\.go):\d+/;
const ENTRY = /^\s+((?:[^\s:]+|(?:\w:)?\/[^:]+)\.go:\d+):(.*)$/;
/** Go prints what a test logs just as it prints its errors. */
const COMPLAINT = /\b(?:want|got|expect|should|fail|error|mismatch)/i;
const OUTCOMES: Record<string, TestStatus> = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };

export const go: Runner = {
  name: "go",
  isSummary: (line) => SUMMARY.test(line) || UNTESTED.test(line),
  // Without -v, Go prints the same for a skipped test as for a passed one. The variable hides what `go env -w` set.
  environment: ({ GOFLAGS = "" }) => ({ GOFLAGS: `${GOFLAGS} -test.v`.trim() }),
  read({ before, summary }) {
    const lists = before.some((line) => line.includes("=== RUN ")) ? "tests" : "packages";
    const [, outcome, path = "", remark] = SUMMARY.exec(summary) ?? [];
    const noneMatched = summary.endsWith("[no tests to run]") || before.includes(NONE_MATCHED);
    if (outcome === undefined || outcome === "?" || (outcome === "ok" && noneMatched)) {
      return { passed: 0, failed: 0, skipped: 0, tests: [], lists };
    }
    const tests = readTests(before, path);
    // The package did not build, or it died outside any test.
    if (outcome === "FAIL" && countOf(tests, "failed") === 0) {
      const detail = before.slice(Math.max(0, before.findIndex((line) => /^(?:panic: |\S+\.go:\d)/.test(line))));
      tests.push({ name: path, parents: [], scope: "", status: "failed", loadError: remark !== undefined, detail });
    }
    return {
      // A package that lists no test counts as one.
      passed: tests.length === 0 ? 1 : countOf(tests, "passed"),
      failed: outcome === "FAIL" ? countOf(tests, "failed") : 0,
      skipped: countOf(tests, "skipped"),
      tests,
      lists,
    };
  },
};

function readTests(lines: string[], path: string): NamedTest[] {
  const results = new Map<string, TestStatus>();
  const files = new Map<string, string>();
  const printed = new Map<string, string[]>();
  let current = "";
  for (const line of lines.map(withoutGluedPrint)) {
    const isMark = /^(?: *---|===) /.test(line);
    const [, outcome, title = isMark ? RESUMED.exec(line)?.[1] : undefined] = isMark && RESULT.exec(line) || [];
    current = title ?? current;
    const topLevel = current.split("/", 1)[0]!;
    if (!printed.has(current)) printed.set(current, []);
    if (!isMark) printed.get(current)!.push(line);
    // With -count, one failure outweighs the passes.
    if (outcome && results.get(title!) !== "failed") results.set(title!, OUTCOMES[outcome]!);
    const logged = LOGGED.exec(line)?.[1];
    if (logged && !files.has(topLevel)) {
      files.set(topLevel, /[\\/]/.test(logged) ? logged : folderOf(path) + logged);
    }
  }
  const tests = [...results].map(([title, status]) => {
    const titles = splitTitle(title, results);
    const why = status === "failed" ? readCause(printed.get(title)!, printed.get(titles[0]!) ?? [], path) : {};
    return { ...titled(titles), scope: path, file: files.get(titles[0]!), status, ...why };
  });
  return withoutParents(tests.sort((a, b) => b.parents.length - a.parents.length));
}

/** An indented line is a log, which may quote the output of another run. */
function withoutGluedPrint(line: string): string {
  if (/^\s/.test(line)) return line;
  return line.slice((RESULT.exec(line) ?? RESUMED.exec(line) ?? GLUED_LOG.exec(line))?.index ?? 0);
}

/** A panic, else the first log that reads like an error, else the last. A subtest's panic can follow its parent's line. */
function readCause(own: string[], ofParent: string[], path: string): Pick<NamedTest, "place" | "detail"> {
  const panicked = [own, ofParent].find((lines) => lines.some((line) => line.startsWith("panic: ")));
  if (panicked) {
    const [panic, ...rest] = panicked.slice(panicked.findIndex((line) => line.startsWith("panic: ")));
    return { detail: [panic!.replace(/ \[recovered.*\]$/, ""), ...rest.filter((line) => line.startsWith("\t/"))] };
  }
  const entries = blocks(own, ENTRY).map(({ heading: [, place, text], body }) => ({
    place: /[\\/]/.test(place!) ? place : folderOf(path) + place,
    detail: [text!, ...upTo(body, /^\S/)].filter((line) => !/^\s+(?:Error Trace|Test):/.test(line)),
  }));
  return entries.find(({ detail }) => detail.some((line) => COMPLAINT.test(line))) ?? entries.at(-1) ??
    { detail: upTo(own, /^FAIL$/) };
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

/**
 * Go prints import paths and bare file names, so the module's own path is taken to have the usual shape.
 * That can be wrong for a module that is not at the root of its repository.
 */
function folderOf(path: string): string {
  const module =
    /^(?:(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|golang\.org)\/[^/]+\/|[^/.]+\.[^/]+\/)?[^/]+(?:\/v\d+)?\//;
  return `${path}/`.replace(module, "");
}

/** `go test -json` wraps each line of the usual output. The key is its package. */
export function goEvent(line: string): { key: string; text: string } | undefined {
  if (!line.startsWith('{"Time":') || !line.includes('"Action":"output"')) return undefined;
  try {
    const event = JSON.parse(line);
    return { key: String(event.Package), text: String(event.Output).trimEnd() };
  } catch {
    return undefined;
  }
}
