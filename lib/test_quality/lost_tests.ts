// Compares the tests of the changed files on base with those on head.
import { Program } from "../code/program.ts";
import { type Code, nameOf, within } from "../code/syntax/code.ts";
import { once } from "../fitted/detectors/detection.ts";
import type { TestFile } from "../fitted/parsed_work.ts";
import type { ChangedFile } from "../fitted/work.ts";
import { assertionsOf, type CodeInView, codeInView } from "./assertions_of.ts";
import { removedNames } from "./removed_names.ts";
import { successorsOf } from "./successors.ts";
import { testsIn, type WrittenTest } from "./tests_in.ts";

export interface LostTest {
  /** As it was on base. */
  test: WrittenTest;
  /** What it became, unless it is gone. */
  now?: WrittenTest;
  /** `emptied` has no assertion of a value left, and `thinned` has fewer and nothing in their place. */
  how: "gone" | "skipped" | "may-skip" | "emptied" | "thinned";
}

/** The changed files in one version. */
interface Version {
  sources: Program[];
  files: TestFile[];
  tests: WrittenTest[];
  around: CodeInView;
}

const HAS_INLINE_TESTS = /#\[(\w+::)*test\b|import\.meta\.vitest/;

async function versionOf(
  texts: { path: string; text: string; other?: string }[],
  isCheck: (path: string) => boolean,
): Promise<Version> {
  const sources: Program[] = [];
  const files: TestFile[] = [];
  for (const { path, text, other } of texts) {
    const program = await Program.of(path, text, other);
    if (!program) continue;
    if (!isCheck(path)) sources.push(program);
    files.push({ program, roots: [...isCheck(path) ? [program.root] : [], ...program.inlineTests] });
  }
  const tests = files.flatMap(({ program, roots }) => testsIn(program, roots));
  return { sources, files, tests, around: codeInView(sources, files) };
}

const squeezed = (text: string): string => text.replace(/[\s;,"'`]+/g, "");

const textOf = ({ program }: WrittenTest, { code }: { code: Code }): string => squeezed(program.textOf(code));

/** The assertions of head's tests that base's lacked, or had in another test, as when a test is split in two. */
function newAssertions(base: Version, head: Version, successors: Map<WrittenTest, unknown>): Set<string> {
  const oldForms = new Map([...successors].map(([test, now]) => [now, test]));
  return new Set(
    head.tests.filter((now) => now.program.isNew(now.code)).flatMap((now) => {
      const test = oldForms.get(now);
      const had = new Set(test ? assertionsOf(test, base.around).map((each) => textOf(test, each)) : []);
      return assertionsOf(now, head.around).map((each) => textOf(now, each)).filter((text) => !had.has(text));
    }),
  );
}

function howWeakened(
  [test, now]: [WrittenTest, WrittenTest],
  [base, head]: [Version, Version],
  handedOn: () => Set<string>,
): LostTest["how"] | undefined {
  if (now.skipped === "always") return "skipped";
  if (now.skipped && !test.skipped) return "may-skip";
  if (textOf(test, test) === textOf(now, now)) return undefined;
  const before = assertionsOf(test, base.around).filter(({ isGuess }) => !isGuess);
  const after = assertionsOf(now, head.around);
  const had = new Set(before.map((each) => textOf(test, each)));
  const kept = new Set(after.map((each) => textOf(now, each)));
  if ([...had].every((text) => kept.has(text) || handedOn().has(text))) return undefined;
  const hasValue = (found: typeof before): boolean => found.some(({ strength }) => strength === "value");
  if (after.length === 0 || (hasValue(before) && !hasValue(after))) return "emptied";
  // Whatever else is new in the test may stand in for what it lost.
  const old = new Set(within(test.body).map(nameOf));
  const isReworked = after.length >= before.length ||
    after.some((each) => !each.isGuess && !had.has(textOf(now, each))) ||
    within(now.body).some((code) => !old.has(nameOf(code)));
  return isReworked ? undefined : "thinned";
}

/** The tests of base that head no longer holds to, less those that moved, were renamed, or went with their code. */
export async function findLostTests(
  changes: readonly ChangedFile[],
  isCheck: (path: string) => boolean,
): Promise<LostTest[]> {
  if (!changes.some(({ path, before }) => before && (isCheck(path) || HAS_INLINE_TESTS.test(before)))) return [];
  const base = await versionOf(changes.map(({ path, before = "" }) => ({ path, text: before })), isCheck);
  const head = await versionOf(
    changes.map(({ path, before, after }) => ({ path, text: after, other: before })),
    isCheck,
  );
  const wentWithCode = removedNames(base.sources, head.sources);
  const successors = successorsOf(base.tests, head.tests, head.files);
  const handedOn = once(() => newAssertions(base, head, successors));
  const heads = new Map(head.files.map(({ program }) => [program.path, program]));
  return base.tests.flatMap((test): LostTest[] => {
    const now = successors.get(test);
    if (test.skipped === "always" || now === "absorbed") return [];
    const how = now ? howWeakened([test, now], [base, head], handedOn) : "gone";
    if (!how || (!how.includes("skip") && wentWithCode(test, now))) return [];
    // Where the grammar lost its way, a test may be there and not be seen.
    const program = now?.program ?? heads.get(test.program.path);
    const isUnread = !program ||
      (program.errors.length > 0 &&
        (now
          ? program.errors.some((at) => now.code.from <= at && at <= now.code.to)
          : program.text.includes(test.name)));
    return isUnread ? [] : [{ test, now, how }];
  });
}
