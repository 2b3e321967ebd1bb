import { InputError } from "../../errors.ts";
import { type JunitCase, type JunitFailure, type JunitSuite, parseJunit } from "../../junit.ts";
import type { Fate, Scan, Sighting } from "../scan.ts";
import { isLinterSuite, lintFinding } from "./junit_lint.ts";

/** A case, with the names that findings go by. */
interface Named {
  test: JunitCase;
  suite: JunitSuite;
  title: string;
  /** Its file and title, which several cases may share. */
  name: string;
  /** The same, with a number from the second on. */
  numbered: string;
}

/** Ends the subject of failures that share a name and nothing else. They are covered unless one was skipped. */
const ALL = " #*";
const NUMBER = / #\d+$/;

/** Reads one JUnit XML report, or several in a row. A test that was skipped is not covered. */
export function readJunit(text: string, name: string): Scan {
  const { suites, cases } = parseJunit(text, name);
  if (cases.length === 0 && suites.every(({ errors }) => errors.length === 0)) {
    throw new InputError(`${name}: the JUnit report has no test case`);
  }
  const linterSuites = new Set(suites.filter(isLinterSuite));
  const all = nameCases(cases, suites);
  const tests = all.filter(({ suite }) => !linterSuites.has(suite));
  const groups = [...Map.groupBy(tests, ({ name }) => name).values()];
  const isLint = isUnknownLinter(groups);
  const sightings = [
    ...all.filter(({ suite }) => linterSuites.has(suite)).flatMap((one) =>
      one.test.failures.flatMap((failure) => lintFinding(failure, one.test, one.suite))
        .map((sighting) => ({ ...sighting, inFormat1: asTest(one) }))
    ),
    ...isLint ? tests.flatMap(eachFailure) : groups.flatMap(testFindings),
    ...suites.flatMap(suiteFindings),
  ];
  const covered = coveredBy(all, groups);
  const failingOneWay = new Set(
    groups.filter((group) => waysOfFailing(group)?.length === 1).map(([first]) => first!.name),
  );
  return {
    sightings,
    covered,
    retried: tests.filter(({ test }) => test.outcome === "passed" && test.reruns.length > 0).map(({ title }) => title),
    // Format 1 took every case for a test of its own, a linter's findings and a test's attempts too.
    fateInFormat1({ subject = "" }): Fate | undefined {
      if (isLint || (tests.length === 0 && linterSuites.size > 0)) return "fixed";
      if (!NUMBER.test(subject)) return undefined;
      const shared = subject.replace(NUMBER, "");
      return failingOneWay.has(shared) ? "spurious" : covered.has(shared + ALL) ? "fixed" : undefined;
    },
  };
}

function nameCases(cases: JunitCase[], suites: JunitSuite[]): Named[] {
  const suiteOf = new Map(suites.flatMap((suite) => suite.cases.map((test) => [test, suite])));
  const repeats = new Map<string, number>();
  return cases.map((test) => {
    const title = titleOf([...test.suitePath, test.classname, test.name]);
    const name = `${test.file ?? ""} ${title}`.trim();
    const repeat = (repeats.get(name) ?? 0) + 1;
    repeats.set(name, repeat);
    return { test, suite: suiteOf.get(test)!, title, name, numbered: repeat > 1 ? `${name} #${repeat}` : name };
  });
}

function titleOf(names: string[]): string {
  return names.filter((part, at) => part && part !== names[at - 1]).join(" › ") || "(no name)";
}

/** An unknown linter: every case fails, none is called a test, and one name has several messages. */
function isUnknownLinter(groups: Named[][]): boolean {
  const complaints = (group: Named[]): Set<string> => new Set(group.flatMap(eachFailure).map(({ message }) => message));
  return groups.flat().every((one) => fails(one) && !one.suite.neverRepeats && !/test|spec/i.test(one.name)) &&
    groups.some((group) => complaints(group).size > 1);
}

const fails = ({ test }: Named): boolean => test.failures.length > 0;
const ran = ({ test }: Named): boolean => test.outcome !== "skipped";
const firstLine = (text: string): string => text.split("\n", 1)[0]!.trim();
const causeOf = ({ message, body }: JunitFailure): string => firstLine(message) || firstLine(body);
const withCause = (title: string, cause: string): string => cause ? `${title}: ${cause}` : title;

/** A test is one finding, however it fails. */
function asTest({ test: { file, line, failures }, title, numbered }: Named): Sighting {
  const message = withCause(title, firstLine(failures[0]!.message));
  return { key: numbered, subject: numbered, message, path: file, line };
}

function eachFailure(one: Named): Sighting[] {
  const { file, line, failures } = one.test;
  return failures.map(({ message, body }) => ({
    message: withCause(one.title, [...new Set([message, body].map(firstLine))].filter(Boolean).join(": ")),
    path: file,
    line,
    inFormat1: asTest(one),
  }));
}

/** Where all cases of one name fail, and may be attempts at one test: the first that fails in each way. */
function waysOfFailing(group: Named[]): Named[] | undefined {
  if (!group.every(fails) || group[0]!.suite.neverRepeats) return undefined;
  const byWay = Map.groupBy(group, ({ test }) => `${test.line} ${causeOf(test.failures[0]!)}`);
  return [...byWay.values()].map(([first]) => first!);
}

function testFindings(group: Named[]): Sighting[] {
  const ways = waysOfFailing(group);
  if (!ways || ways.length === 1) return (ways ?? group.filter(fails)).map(asTest);
  return ways.map((one) => ({
    ...asTest(one),
    key: undefined,
    subject: one.name + ALL,
    message: withCause(one.title, causeOf(one.test.failures[0]!)),
    inFormat1: asTest(one),
  }));
}

function suiteFindings({ path, file, errors }: JunitSuite): Sighting[] {
  const subject = titleOf(path);
  return errors.map((error) => ({
    key: errors.length === 1 ? subject : undefined,
    subject,
    message: withCause(path.some(Boolean) ? subject : "outside any test", causeOf(error) || error.type || error.kind),
    path: file,
  }));
}

/** A case that ran also shows that its suites and its class could be loaded. */
function coveredBy(tests: Named[], groups: Named[][]): Set<string> {
  const covered = new Set<string>();
  for (const [{ path }, inSuite] of Map.groupBy(tests.filter(ran), ({ suite }) => suite)) {
    for (let depth = 0; depth <= path.length; depth++) covered.add(titleOf(path.slice(0, depth)));
    for (const classname of new Set(inSuite.map(({ test }) => test.classname))) {
      covered.add(titleOf([...path, classname]));
    }
  }
  for (const one of tests) {
    if (ran(one)) covered.add(one.numbered);
    else covered.delete(one.numbered);
  }
  for (const group of groups) if (group.every(ran)) covered.add(group[0]!.name + ALL);
  return covered;
}
