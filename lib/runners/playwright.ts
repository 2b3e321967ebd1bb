import { blocks, countOf, type NamedTest, type Runner, titled, upTo } from "./runner.ts";

const COUNT =
  /^ {2}(\d+) (passed|failed|flaky|skipped|interrupted|did not run|errors? (?:was|were) not a part of any test.*?)( \(\d[\d.]*[a-z]+\))?$/;
/** The tests under a count. */
const COUNTED = /^ {4}\S.* › /;
const NO_TESTS = /^Error: No tests found\.?$/;
const LISTED = /^ {2}(?:(✓|ok)|[✘x-]) +\d+ (\S.*?)(?: \(retry #\d+\))?(?: \(\d[\d.]*[a-z]+\))?$/;
const FAILURE = /^ {2}\d+\) (\S.* › .*)$/;
const TITLE = /^(?:\[([^\]]*)\] › )?(([^›]+?):\d+):\d+ › (.*)$/;

export const playwright: Runner = {
  name: "playwright",
  start: /^Running \d+ tests? using \d+ workers?/,
  // The summary is the last line of the counts.
  isSummary(line, at, lines, hasStarted) {
    if (NO_TESTS.test(line)) return true;
    if (!hasStarted) return COUNT.exec(line)?.[3] !== undefined;
    const next = lines[at + 1] ?? "";
    if (COUNT.test(next) || COUNTED.test(next)) return false;
    while (COUNTED.test(lines[at] ?? "")) at--;
    return COUNT.test(lines[at] ?? "");
  },
  read({ before, summary }) {
    const lines = [...before, summary];
    const countsAt = lines.findLastIndex((line) => !COUNT.test(line) && !COUNTED.test(line)) + 1;
    const counts = blocks(lines.slice(countsAt), COUNT);
    const among = (kinds: RegExp) => counts.filter(({ heading }) => kinds.test(heading[2]!));
    const amount = (kinds: RegExp) => among(kinds).reduce((sum, { heading }) => sum + Number(heading[1]), 0);
    const failing = among(/^(?:failed|interrupted)/).flatMap(({ body }) => body.map(withoutRule));

    const details = Map.groupBy(blocks(lines.slice(0, countsAt), FAILURE), ({ heading }) => locationOf(heading[1]!));
    const failures = failing.flatMap((title) => {
      // A heading also names the step that failed.
      const body = details.get(locationOf(title))?.find(({ heading }) => heading[1]!.startsWith(title))?.body ?? [];
      return identify(title, "failed", upTo(body, /^ +(?:Retry #|Error Context: |attachment #)/));
    });
    const listed = readListed(before, new Set(failing));
    // A test that is expected to fail is counted with the passes, and only the list tells it from them.
    const expectedFailures = Math.max(0, countOf(listed, "skipped") - amount(/^(?:skipped|did not run)/));
    return {
      passed: Math.max(0, amount(/^(?:passed|flaky)/) - expectedFailures),
      failed: amount(/^(?:failed|interrupted|error)/),
      skipped: amount(/^skipped/) + expectedFailures,
      tests: [...listed, ...failures],
    };
  },
};

function withoutRule(title: string): string {
  return title.split(" ─")[0]!.trim();
}

function locationOf(title: string): string {
  const [, project, place] = TITLE.exec(title) ?? [];
  return `${project} ${place}`;
}

function identify(title: string, status: NamedTest["status"], detail?: string[]): NamedTest[] {
  const [, project, place, file, titles] = TITLE.exec(title) ?? [];
  if (titles === undefined) return [];
  return [{ ...titled(titles.split(" › ")), file, place, parameters: project && ` |${project}|`, status, detail }];
}

/** The passes and skips of the list reporter, each by its last attempt. */
function readListed(lines: string[], failing: ReadonlySet<string>): NamedTest[] {
  const outcomes = new Map<string, NamedTest["status"]>();
  for (const line of lines) {
    const [, passed, title] = LISTED.exec(line) ?? [];
    if (title && !failing.has(title.trim())) outcomes.set(title.trim(), passed ? "passed" : "skipped");
  }
  return [...outcomes].flatMap(([title, status]) => identify(title, status));
}
