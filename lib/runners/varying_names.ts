import type { TestCase, TestReport } from "./test_report.ts";

/** A UUID, a date or time, a hash or address, or a number too long to have been typed. */
const GENERATED =
  /[\da-f]{8}(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}|\d{4}[-_/]\d\d[-_/]\d\d|\d\d[:_]\d\d[:_]\d\d(?:[._]\d+)?|\d\.\d{6,}|(?:0x)?[\da-f]{8,}/gi;
/** Among more candidates than this, a title is not worth guessing at. */
const MOST_COMPARED = 200;

const withoutGenerated = (text: string): string => text.replace(GENERATED, (found) => /\d/.test(found) ? "*" : found);
const withoutNumbers = (text: string): string => withoutGenerated(text).replace(/\d+/g, "*");

/** Go writes the spaces of a subtest's title as underscores. */
function titleWords({ parents, name }: TestCase): string[] {
  return [...parents, ...(parents.length > 0 ? name.split("_") : [name])].flatMap((title) => title.split(/\s+/));
}

/** Whether two titles are one sentence with other values in it: at least half of their words are the same. */
function isSameSentence(a: TestCase, b: TestCase): boolean {
  const [ours, theirs] = [titleWords(a), new Set(titleWords(b))];
  return a.file === b.file && a.parents.length === b.parents.length &&
    2 * ours.filter((word) => theirs.has(word)).length >= Math.max(ours.length, theirs.size);
}

/** Pairs tests that have the same key, in the order they ran, and takes them out of both sets. */
function pairBy(gone: Set<TestCase>, added: Set<TestCase>, keyOf: (test: TestCase) => string): [TestCase, TestCase][] {
  const waiting = Map.groupBy([...gone].reverse(), keyOf);
  return [...added].flatMap((test) => {
    const old = waiting.get(keyOf(test))?.pop();
    if (!old) return [];
    gone.delete(old);
    added.delete(test);
    return [[test, old]];
  });
}

function pairPasses(gone: Set<TestCase>, added: Set<TestCase>): [TestCase, TestCase][] {
  const pairs = [
    ...pairBy(gone, added, ({ id }) => withoutNumbers(id)),
    ...pairBy(gone, added, ({ file, parents, name }) => [file, ...parents, name].join("\n")),
  ];
  for (const test of gone.size <= MOST_COMPARED ? added : []) {
    const old = [...gone].find((other) => isSameSentence(other, test));
    if (old && gone.delete(old)) pairs.push([test, old]);
  }
  return pairs;
}

/**
 * Gives the tests of `after` the names that they had in `before`, where a name holds a value that differs between
 * the runs: a UUID, a time, or a constant of the source. Both have to be runs of the same test files.
 *
 * A pass stands in only for a pass, which loses no more than a runner that counts its passes does. A failure stands in
 * only for one that reads the same but for generated values, so that an old failure cannot hide a new one.
 */
export function withNamesOf(before: TestReport, after: TestReport): TestReport {
  const missingFrom = ({ tests }: TestReport, other: TestReport, wanted: TestCase["status"]): Set<TestCase> => {
    const known = new Set(other.tests.map(({ id }) => id));
    return new Set(tests.filter(({ id, status }) => status === wanted && !known.has(id)));
  };
  const failureKey = ({ id, failure }: TestCase): string => withoutGenerated(JSON.stringify([id, failure]));
  const olds = new Map([
    ...pairPasses(missingFrom(before, after, "passed"), missingFrom(after, before, "passed")),
    ...pairBy(missingFrom(before, after, "failed"), missingFrom(after, before, "failed"), failureKey),
  ]);
  const tests = after.tests.map((test) => {
    const { id, name, parents } = olds.get(test) ?? test;
    return { ...test, id, name, parents };
  });
  return { ...after, tests };
}
