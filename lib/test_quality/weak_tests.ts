import type { Program } from "../code/program.ts";
import { nameOf, within } from "../code/syntax/code.ts";
import { namesFile, namesTest } from "../fitted/item_tests.ts";
import type { ParsedWork } from "../fitted/parsed_work.ts";
import type { ProvenItem } from "../fitted/work.ts";
import { type Assertion, assertionsOf, codeInView } from "./assertions_of.ts";
import type { Strength } from "./strength.ts";
import { testsIn, type WrittenTest } from "./tests_in.ts";

/** An item none of whose tests asserts a value. */
export interface WeakTests {
  id: string;
  tests: { test: WrittenTest; assertions: Assertion[] }[];
  /** All that they do assert. */
  strengths: Strength[];
}

const CLAIMS_NO_THROW =
  /\b(not|never|no|without|n't|stops?|fix\w*|prevents?|avoids?)\b.{0,40}\b(crash|throw|rais|panic|exception|hang)|\b(crash|panic)(es|s)? (on|when|if)\b/i;
const CLAIMS_TYPE = /\b(instance of|subclass|inherits?|return type|(re-?)?exported|importable|instead of an?)\b/i;

/** The tests that were red or, where the red was a file that did not load, the new ones that the proof runs. */
function testsOf(item: ProvenItem, byFile: Map<Program, WrittenTest[]>): WrittenTest[] {
  const named = [...byFile.keys()].filter(({ path }) => namesFile(item, path));
  const all = (named.length > 0 ? named : [...byFile.keys()]).flatMap((program) => byFile.get(program)!);
  const failures = item.redReport.tests.filter(({ status, loadError }) => status === "failed" && !loadError);
  const holds = (test: WrittenTest, failed: typeof failures): boolean =>
    namesTest({ ...item, proof: "", redReport: { ...item.redReport, tests: failed } }, [test.name]) ||
    failed.some(({ parents }) => parents.includes(test.name));
  const own = all.filter((test) =>
    namesTest(item, [test.name]) || failures.some(({ parents }) => parents.includes(test.name))
  );
  if (all.length === 0) {
    // A script of bare assertions is one test.
    return named.map((program) => ({
      program,
      name: program.path,
      parents: [],
      code: program.root,
      body: program.root,
    }));
  }
  // A red test that is not in view, such as a doctest, may be the strong one.
  if (!failures.every((failure) => own.some((test) => holds(test, [failure])))) return [];
  const someDidNotLoad = item.redReport.tests.some(({ loadError }) => loadError);
  if (own.length > 0 && (failures.length === 0 || !someDidNotLoad)) return own;
  const runsTests = named.length > 0 || item.redReport.runners.length > 0 || item.redWasLoadError;
  return runsTests ? all.filter((test) => own.includes(test) || test.program.isNew(test.code)) : [];
}

/** Whether so little is all that the item is about, as when it fixes a crash. */
function isEnough(strengths: Strength[], { claim, redWasLoadError, redReport }: ProvenItem): boolean {
  if (claim !== "") return CLAIMS_NO_THROW.test(claim) || (strengths.includes("type") && CLAIMS_TYPE.test(claim));
  const wasStub = redReport.tests.some(({ failure }) => /not.?(yet.)?implemented/i.test(failure?.message ?? ""));
  return !redWasLoadError && !wasStub && strengths.includes("no-throw");
}

/** The items whose tests assert only truth, a type, or that nothing throws. */
export function findWeakTests(items: readonly ProvenItem[], parsed: ParsedWork): WeakTests[] {
  const around = codeInView(parsed.sources, parsed.tests);
  const byFile = new Map(parsed.tests.map(({ program, roots }) => [program, testsIn(program, roots)]));
  return items.flatMap((item) => {
    const own = testsOf(item, byFile).filter(({ skipped }) => skipped !== "always");
    const isUnread = ({ program, code }: WrittenTest) => program.errors.some((at) => code.from <= at && at <= code.to);
    const tests: WeakTests["tests"] = [];
    for (const test of own) {
      const assertions = assertionsOf(test, around);
      if (isUnread(test) || assertions.some(({ strength }) => strength === "value")) return [];
      // A test whose body is a name runs a function that lies elsewhere.
      if (nameOf(test.body) && within(test.body).every(({ kind }) => kind !== "call")) return [];
      tests.push({ test, assertions });
    }
    const strengths = [
      ...new Set(
        tests.flatMap(({ assertions }): Strength[] =>
          assertions.length > 0 ? assertions.map(({ strength }) => strength) : ["no-throw"]
        ),
      ),
    ];
    return tests.length === 0 || isEnough(strengths, item) ? [] : [{ id: item.id, tests, strengths }];
  });
}

/** The tests that were written for an item and are always skipped. On a branch there is no claim that they would test. */
export function findSkippedTests(
  items: readonly ProvenItem[],
  { tests }: ParsedWork,
): { id: string; test: WrittenTest }[] {
  return tests.flatMap(({ program, roots }) => testsIn(program, roots))
    .filter(({ skipped, name, program }) => skipped === "always" && !program.before.includes(name))
    .flatMap((test) => {
      const owners = items.filter((item) =>
        item.claim !== "" && (items.length === 1 || namesFile(item, test.program.path))
      );
      return owners.length === 1 ? [{ id: owners[0]!.id, test }] : [];
    });
}
