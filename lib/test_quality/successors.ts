// Which test of head each test of base became.
import { type Code, nameOf, ofKind, within } from "../code/syntax/code.ts";
import type { TestFile } from "../fitted/parsed_work.ts";
import type { WrittenTest } from "./tests_in.ts";

/** A new test that has this share of an old one's values and calls is that test, renamed or reworked. */
const RENAMED = 2 / 3;
/** The same for all the new lines of one file, as when several tests become rows of a table. */
const ABSORBED = 0.85;
const ASSERTING = /^(assert|expect|to[A-Z]|(strict|deep)\w*Equal$|equal$|ok$|Errorf?$|Fatalf?$|unwrap$|it$|test$)/;

/** The values that code spells out and the functions that it calls, which outlive a change of style or runner. */
function traitsOf(codes: Code[]): Set<string> {
  return new Set(codes.flatMap((code) => {
    if (code.kind === "literal") return `=${code.value}`;
    return code.kind === "call" && !ASSERTING.test(code.name) ? code.name : [];
  }));
}

function traitsOfTest({ code, name }: WrittenTest): Set<string> {
  const traits = traitsOf(within(code));
  traits.delete(`=${name}`);
  return traits;
}

/** Without the functions that nothing runs, such as a test that was renamed out of its runner's sight. */
function traitsOfNewLines({ program, roots }: TestFile, running: readonly WrittenTest[]): Set<string> {
  const uses = roots.flatMap((root) => within(root)).filter(({ kind }) => kind !== "function");
  const used = new Set(uses.map((code) => code.kind === "literal" ? code.value : nameOf(code)));
  const bodies = new Set(running.map(({ body }) => body));
  const isRun = (code: Code): boolean =>
    code.kind !== "function" || code.name === "" || used.has(code.name) || bodies.has(code.parts[0]);
  const codes = roots.flatMap((root) => within(root, isRun));
  return traitsOf(codes.filter(({ from }) => program.isNew({ from, to: from })));
}

function shareIn(traits: readonly string[], others: ReadonlySet<string>): number {
  return traits.filter((trait) => others.has(trait)).length / traits.length;
}

/** Gives what tells a test from the others of its file, which share their set-up with it. */
function tellingTraits(tests: readonly WrittenTest[]): (test: WrittenTest) => string[] {
  const traits = new Map(tests.map((test) => [test, [...traitsOfTest(test)]]));
  const uses = Map.groupBy([...traits.values()].flat(), (trait) => trait);
  return (test) => {
    const telling = traits.get(test)!.filter((trait) => uses.get(trait)!.length <= Math.max(2, tests.length / 2));
    return telling.length > 0 ? telling : traits.get(test)!;
  };
}

const bodyOf = ({ program, body }: WrittenTest): string => program.textOf(body).replace(/\s+/g, "");

/** From the surest sign that two tests are one to the least sure. */
const KEYS: ((test: WrittenTest) => string)[] = [
  (test) => [test.program.path, ...test.parents, test.name, bodyOf(test)].join("\n"),
  ({ program, parents, name }) => [program.path, ...parents, name].join("\n"),
  bodyOf,
  ({ name }) => name.replace(/^test|\$\{.*\}|[^\p{L}\p{N}]/giu, "").toLowerCase(),
];

/** A test is `absorbed` where it lives on in a form that cannot be compared with it. One that is gone has no entry. */
export function successorsOf(
  before: readonly WrittenTest[],
  after: readonly WrittenTest[],
  files: readonly TestFile[],
): Map<WrittenTest, WrittenTest | "absorbed"> {
  const successors = new Map<WrittenTest, WrittenTest | "absorbed">();
  const fresh = new Set(after);
  const left = (): WrittenTest[] => before.filter((test) => !successors.has(test));
  for (const keyOf of KEYS) {
    const candidates = Map.groupBy(fresh, keyOf);
    for (const test of left()) {
      const now = candidates.get(keyOf(test))?.shift();
      if (now && fresh.delete(now)) successors.set(test, now);
    }
  }
  if (left().length === 0) return successors;

  const running = after.filter(({ skipped }) => skipped !== "always");
  const bodies = new Set(running.map(bodyOf));
  const newTests = running.filter((test) => fresh.has(test)).map(traitsOfTest);
  const newLines = files.map((file) => traitsOfNewLines(file, running));
  // A project may wrap its runner, as in `testOnLinux("title", () => …)`.
  const titles = new Set(
    files.flatMap(({ roots }) => ofKind("call", roots.flatMap((root) => within(root))))
      .flatMap(({ parts: [, title, ...rest] }) =>
        title?.kind === "literal" && rest.at(-1)?.kind === "function" ? title.value : []
      ),
  );
  for (const { name } of after) titles.delete(name);
  for (const tests of Map.groupBy(before, ({ program }) => program).values()) {
    const gone = tests.filter((test) => !successors.has(test));
    const tellingOf = gone.length > 0 ? tellingTraits(tests) : () => [];
    for (const test of gone) {
      const traits = tellingOf(test);
      const livesOn = titles.has(test.name) || bodies.has(bodyOf(test)) || newTests.some((others) =>
        shareIn(traits, others) >= RENAMED
      ) ||
        newLines.some((others) => shareIn(traits, others) >= ABSORBED);
      if (livesOn) successors.set(test, "absorbed");
    }
  }
  return successors;
}
