import { blocks, firstMatch, type NamedTest, type Reading, type Runner, tally, titled } from "./runner.ts";
import type { TestStatus } from "./test_report.ts";

const SUMMARY =
  /^(?:=+ )?(?:no tests (?:ran|collected)|[\d/]+ tests? collected|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?))(?:[, ].*)? in \d+\.\d+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/;
const PROGRESS = /^([.sxXFEu,]+) +\[ *\d+%\]$/;
const OUTCOME = "(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)";
/** The short summary, and the verbose lines of pytest-xdist. */
const OUTCOME_FIRST = new RegExp(`^(?:\\[gw\\d+\\] \\[ *\\d+%\\] )?${OUTCOME} (\\S.*)$`);
const OUTCOME_LAST = new RegExp(`(?:^| )${OUTCOME}(?: \\(| +\\[|$)`);
const SUBTEST = /^SUBFAIL(?:ED)?([[(].*?[\])]) (\S.*)$/;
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
    if (isLastProgress(summary)) return { ...countDots([...before, summary]), tests: readTests(after) };
    return {
      passed: tally(summary, "passed"),
      failed: tally(summary, "failed", "error", "errors"),
      skipped: tally(summary, "skipped", "xfailed", "xpassed"),
      tests: readTests(before),
    };
  },
};

function countDots(lines: string[]): Omit<Reading, "tests"> {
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
    test.status === "failed" ? { ...test, error: byTitle.get(fullTitle(test))?.pop()?.error ?? test.error } : test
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
      if (named && !named.loadError) running = { ...named, error: undefined };
      const last = running && OUTCOME_LAST.exec(named?.error ?? line)?.[1];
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
  const error = rest.slice(parameters?.length).replace(/^ - /, "");
  return { ...titled(path!.split("::")), parameters, file, error, status: "failed" };
}

/** The failures, from the tracebacks under FAILURES and ERRORS. */
function readSections(lines: string[]): NamedTest[] {
  const parts = blocks(lines, /^=+ (\w.*) =+$/).filter(({ heading }) => /^(FAILURES|ERRORS)$/.test(heading[1]!));
  return parts.flatMap(({ body }) => blocks(body, SECTION)).map(
    ({ heading: [, phase, title = ""], body }) => {
      if (phase === "collecting") {
        return { name: title, parents: [], file: title, status: "failed", loadError: true };
      }
      const captured = body.findIndex((line) => /^-+ Captured /.test(line));
      const traceback = captured < 0 ? body : body.slice(0, captured);
      const path = /^[^\s[]*/.exec(title)![0];
      return {
        ...titled(path.split(".")),
        parameters: title.slice(path.length),
        file: firstMatch(traceback, /^([^\s:>][^:]*\.py):\d+:/),
        error: traceback.findLast((line) => /^E +(?:[\w.]+(?::|$)|assert |fixture )/.test(line)),
        status: "failed",
      };
    },
  );
}
