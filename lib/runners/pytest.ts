import { lastTraceback } from "./frames.ts";
import { blocks, firstMatch, type NamedTest, type Runner, type RunResults, tally, titled, upTo } from "./runner.ts";
import type { TestStatus } from "./test_report.ts";

const SUMMARY =
  /^(?:=+ )?(?:no tests (?:ran|collected)|[\d/]+ tests? collected|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?))(?:[, ].*)? in \d+\.\d+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/;
const PROGRESS = /^([.sxXFEu,]+) +\[ *\d+%\]$/;
const OUTCOME = "(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)";
/** The short summary, and the verbose lines of pytest-xdist. */
const OUTCOME_FIRST = new RegExp(`^(?:\\[gw\\d+\\] \\[ *\\d+%\\] )?${OUTCOME} (\\S.*)$`);
const OUTCOME_LAST = new RegExp(`(?:^| )${OUTCOME}(?: \\(| +\\[|$)`);
/** A subtest has a `[message]`, `(keywords)` or both. */
const SUBTEST = /^SUBFAIL(?:ED)?([[(].*?[\])]) ([^\s([].*)$/;
const ERROR_LINE = /^E +(?:[\w.]+(?::|$)|assert |fixture )/;
const FRAME = /^([^\s:>][^:]*\.py):(\d+):/;
const SECTION = /^_+ (?:ERROR (collecting|at \w+ of) )?([^\s_].*|_\w.*) _+$/;

const isLastProgress = (line: string): boolean => line.endsWith("[100%]") && PROGRESS.test(line);

export const pytest: Runner = {
  name: "pytest",
  isSummary(line, at, lines) {
    if (!isLastProgress(line)) return SUMMARY.test(line);
    // With -qq the dots are all the summary there is.
    for (let next = at + 1; next < lines.length && !isLastProgress(lines[next]!); next++) {
      if (SUMMARY.test(lines[next]!)) return false;
    }
    return true;
  },
  read({ before, summary, after }) {
    if (isLastProgress(summary)) return bySubtests({ ...countDots([...before, summary]), tests: readTests(after) });
    return bySubtests({
      passed: tally(summary, "passed"),
      failed: tally(summary, "failed", "error", "errors"),
      skipped: tally(summary, "skipped", "xfailed", "xpassed"),
      tests: readTests(before),
    });
  },
};

/** A test whose subtests failed is counted once more: as a failure with no error, or under unittest as a pass. */
function bySubtests({ passed, failed, skipped, tests }: RunResults): RunResults {
  const failures = tests.filter(({ status }) => status === "failed");
  const owners = new Set(failures.flatMap((test) => {
    const parameters = /^(\[.*?\]|) [[(]/.exec(test.parameters ?? "")?.[1];
    return parameters === undefined ? [] : [fullTitle({ ...test, parameters })];
  }));
  const totals = new Set(failures.filter(({ detail }) => /^contains \d+ failed subtest/.test(detail?.[0] ?? "")));
  const failing = new Set(failures.map(fullTitle));
  const passing = [...owners].filter((title) => !failing.has(title));
  return {
    passed: Math.max(0, passed - passing.length),
    failed: failed > totals.size ? failed - totals.size : failed,
    skipped,
    tests: tests.filter((test) => !totals.has(test) && (test.status !== "passed" || !owners.has(fullTitle(test)))),
  };
}

function countDots(lines: string[]): Omit<RunResults, "tests"> {
  const dots = lines.slice(lines.findLastIndex((line) => !PROGRESS.test(line)) + 1).join("");
  const marks = (kind: RegExp) => dots.match(kind)?.length ?? 0;
  return { passed: marks(/\./g), failed: marks(/[FE]/g), skipped: marks(/[sxX]/g) };
}

function readTests(lines: string[]): NamedTest[] {
  const listed = readListed(lines);
  const sections = readSections(lines);
  // `-rs` and the like take the failures out of the short summary.
  if (!listed.some(({ status }) => status === "failed")) return [...listed, ...sections];
  const byTitle = Map.groupBy(sections.toReversed(), fullTitle);
  return listed.map((test) =>
    test.status === "failed" ? { ...test, detail: byTitle.get(fullTitle(test))?.pop()?.detail ?? test.detail } : test
  );
}

function fullTitle({ parents, name, parameters = "" }: NamedTest): string {
  return [...parents, name].join(".") + parameters;
}

function readListed(lines: string[]): NamedTest[] {
  const tests = new Map<string, NamedTest>();
  const add = (test: NamedTest) => tests.set(`${test.file}::${fullTitle(test)}`, test);
  /** With -s, what a test prints comes between its name and its outcome. */
  let running: NamedTest | undefined;
  for (const line of lines) {
    const [, outcome, rest] = OUTCOME_FIRST.exec(line) ?? [];
    const [, parameters, parent] = SUBTEST.exec(line) ?? [];
    const named = parseNodeId(rest ?? parent ?? line);
    if (named && outcome) {
      add({ ...named, status: statusOf(outcome) });
    } else if (named && parameters) {
      add({ ...named, parameters: `${named.parameters ?? ""} ${parameters}` });
    } else {
      if (named && !named.loadError) running = { ...named, detail: undefined };
      const last = running && OUTCOME_LAST.exec(named?.detail?.[0] ?? line)?.[1];
      if (!running || !last) continue;
      add({ ...running, status: statusOf(last) });
      running = undefined;
    }
  }
  return [...tests.values()];
}

function statusOf(outcome: string): TestStatus {
  return outcome === "PASSED" ? "passed" : outcome === "FAILED" || outcome === "ERROR" ? "failed" : "skipped";
}

/** Reads `file::Class::name[parameters]`, or a bare file, and keeps what follows as the error. */
function parseNodeId(text: string): NamedTest | undefined {
  const [head, file, path] = /^([^\s:[][^:]*)::([^\s[]+)/.exec(text) ?? [];
  if (head === undefined || !/\.\w+$/.test(file!)) {
    const module = /^([^\s:][^:]*?\.py)(?: - |$)/.exec(text)?.[1];
    return module ? { name: module, parents: [], file: module, status: "failed", loadError: true } : undefined;
  }
  const rest = text.slice(head.length);
  const parameters = /^\[.*?\](?= - | [A-Z<]|$)/.exec(rest)?.[0] ?? /^\[.*?\](?= )/.exec(rest)?.[0];
  const detail = [rest.slice(parameters?.length).replace(/^ - /, "")];
  return { ...titled(path!.split("::")), parameters, file, detail, status: "failed" };
}

/** The last error of a traceback as pytest writes it, and then its frames as Python writes them. */
export function pytestDetail(traceback: readonly string[]): string[] {
  if (traceback.some((line) => line.startsWith("Traceback (most recent call last)"))) return lastTraceback(traceback);
  const isMarked = (line: string): boolean => /^E(?: |$)/.test(line);
  const end = traceback.findLastIndex(isMarked) + 1;
  const marked = traceback.slice(traceback.slice(0, end).findLastIndex((line) => !isMarked(line)) + 1, end);
  const error = marked.slice(Math.max(0, marked.findIndex((line) => ERROR_LINE.test(line))))
    .map((line) => line.slice(1)).filter((line) => !/^ +Use -v+ to get /.test(line));
  const frames = traceback.map((line) => FRAME.exec(line)).filter((match) => match !== null)
    .map(([, path, line]) => `File "${path}", line ${line}`);
  // A doctest has no marked lines, and numbers those that it quotes.
  return [
    ...(end > 0 ? error : traceback.filter((line) => !/^\d{3}(?: |$)/.test(line) && !FRAME.test(line))),
    ...frames,
  ];
}

/** The failures, from the tracebacks under FAILURES and ERRORS. */
function readSections(lines: string[]): NamedTest[] {
  const parts = blocks(lines, /^=+ (\w.*) =+$/).filter(({ heading }) => /^(FAILURES|ERRORS)$/.test(heading[1]!));
  return parts.flatMap(({ body }) => blocks(body, SECTION)).map(
    ({ heading: [, phase, title = ""], body }) => {
      const traceback = upTo(body, /^-+ Captured /);
      const detail = pytestDetail(traceback);
      if (phase === "collecting") {
        return { name: title, parents: [], file: title, status: "failed", loadError: true, detail };
      }
      const [whole, doctest, path] = /^\[doctest\] (.*)|^([^\s[]*)/.exec(title)!;
      return {
        ...titled(doctest ? [doctest] : path!.split(".")),
        parameters: title.slice(whole.length),
        file: firstMatch(traceback, FRAME),
        detail,
        status: "failed",
      };
    },
  );
}
