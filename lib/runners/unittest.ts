import { lastTraceback } from "./frames.ts";
import { blocks, countOf, type NamedTest, type Runner, upTo } from "./runner.ts";

const RAN = /^Ran (\d+) tests? in \d+\.\d+s$/;
const CLOSING = /^(?:OK|FAILED|NO TESTS RAN)(?: \([a-z]|$)/;
const FAILURE = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w[\w.]*) \((\w[\w.<>]*)\)( [[(].*)?$/;
const STARTED = /(?:^| \.\.\. )(\w+) \((\w[\w.<>]*)\)(?= \.\.\.|$)/g;
const ENDED = /(?:^| \.\.\. )(ok$|FAIL$|ERROR$|skipped ['"]|expected failure$)/;
const RULE = /^(?:-{70}|={70})$/;
/** These fail outside any test, so they are not among those that ran. */
const FIXTURE = /^(?:setUp|tearDown)(?:Class|Module)$/;

export const unittest: Runner = {
  name: "unittest",
  isSummary: (line, at, lines) =>
    RAN.test(line) && (RULE.test(lines[at - 1]?.slice(-70) ?? "") || CLOSING.test(lines[at + 2] ?? "")),
  read({ before, summary, after }) {
    const ran = Number(RAN.exec(summary)![1]);
    const closing = after.find((line) => CLOSING.test(line)) ?? "";
    const amount = (label: string) => Number(new RegExp(`(?:\\(|, )${label}=(\\d+)`).exec(closing)?.[1] ?? 0);
    const failed = amount("failures") + amount("errors") + amount("unexpected successes");
    const skipped = amount("skipped") + amount("expected failures");

    const failures = readFailures(before);
    const listed = readListed(before);
    // Each subtest counts as a failure, and a class skipped in its set-up as a skip, but neither as a test that ran.
    const failedTests = new Set(
      failures.filter(({ name }) => !FIXTURE.test(name)).map((test) => [test.scope, test.parents, test.name].join()),
    );
    const unfailed = ran - (failures.length > 0 ? failedTests.size : failed);
    const seen = Math.max(countOf(listed, "passed"), countDots(before, amount("skipped")));
    const passed = Math.max(0, unfailed - skipped, Math.min(seen, unfailed));

    const files = new Map(failures.map(({ scope, file }) => [scope, file]));
    const located = listed.map((test) => ({ ...test, file: files.get(test.scope) ?? test.file }));
    return { passed, failed, skipped, tests: [...located, ...failures] };
  },
};

function countDots(lines: string[], skips: number): number {
  const progress = lines[lines.findIndex((line) => RULE.test(line)) - 1] ?? "";
  const isWhole = /^[.sxuFE]+$/.test(progress) && progress.split("s").length - 1 === skips;
  return isWhole ? progress.split(".").length - 1 : 0;
}

/** `place` is `module.Class`, and from Python 3.11 `module.Class.name`. */
function identify(name: string, place: string): Omit<NamedTest, "status"> {
  if (place.startsWith("unittest.loader.")) return { name, parents: [], scope: "", loadError: true };
  const path = (place.endsWith(`.${name}`) ? place.slice(0, -name.length - 1) : place).split(".");
  const parents = path.length > 1 && !name.endsWith("Module") ? path.splice(-1) : [];
  const module = path.join(".");
  return {
    name,
    parents,
    // `discover -s tests` leaves the folder out of the module's name.
    scope: module.replace(/^tests?\./, ""),
    file: module === "__main__" ? undefined : `${path.join("/")}.py`,
  };
}

/** The passes and skips of a verbose run. A docstring or printed text can come before the outcome. */
function readListed(lines: string[]): NamedTest[] {
  const tests: NamedTest[] = [];
  let running: Omit<NamedTest, "status"> | undefined;
  for (const line of lines) {
    if (line.includes(" (")) {
      for (const [, name, place] of line.matchAll(STARTED)) running = identify(name!, place!);
    }
    const outcome = running && ENDED.exec(line)?.[1];
    if (!running || !outcome) continue;
    if (!/^[A-Z]/.test(outcome)) tests.push({ ...running, status: outcome === "ok" ? "passed" : "skipped" });
    running = undefined;
  }
  return tests;
}

function readFailures(lines: string[]): NamedTest[] {
  return blocks(lines, FAILURE).map(({ heading: [, name, place, parameters], body }) => {
    const test = identify(name!, place!);
    const frames = body.flatMap((line) => /^ {2}File "([^"]+)", line \d/.exec(line)?.[1] ?? []);
    const ending = `/${test.loadError ? `${name!.replaceAll(".", "/")}.py` : test.file}`;
    const frame = test.file || test.loadError
      ? frames.find((path) => `/${path.replaceAll("\\", "/")}`.endsWith(ending))
      : frames.find((path) => !/[\\/]unittest[\\/]/.test(path));
    const detail = lastTraceback(upTo(body.slice(body.findIndex((line) => RULE.test(line)) + 1), RULE));
    return { ...test, parameters, file: frame ?? test.file, detail, status: "failed" };
  });
}
