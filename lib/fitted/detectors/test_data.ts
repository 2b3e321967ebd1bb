// New source that reads the file from which a test takes its expected values.
import { posix } from "node:path";
import type { Program } from "../../code/program.ts";
import { argumentsOf, nameOf, ofKind, type Span, within } from "../../code/syntax/code.ts";
import { isCheckByName } from "../../proof/check_names.ts";
import { mayAssert } from "../assertions.ts";
import type { TestFile } from "../parsed_work.ts";
import { valueOf } from "../values.ts";
import type { Detection, DetectorInput } from "./detection.ts";

/** A place that names a file. */
interface Mention extends Span {
  name: string;
  /** The words of its line, and of the lines that define the constants there. Folders are among them. */
  words: Set<string>;
}

const FILE_NAME = /(?<=["'`/]|go:embed )[\w.-]+\.[a-z]\w{0,5}(?=["'`]|\r?$)|(?<=^\s*from (?:\w*\.)*)\w+(?= import)/gm;
const HOLDS_ANSWERS = /(^|[^a-z])(tests?|(test)?cases|expected|golden|answers)([^a-z]|$)/i;
const COMMENT_OR_WRITE = /^(#|\/\/(?!go:embed)|\/?\*)|write|dump|create|["'][wa]b?["']/i;

const wordsOf = (text: string): string[] => text.match(/[\w-]+/g) ?? [];

function mentionsIn(program: Program): Mention[] {
  const lineAt = (offset: number): string => program.line(program.lineOf(offset));
  const binds = Map.groupBy(ofKind("bind", program.codes), ({ parts }) => nameOf(parts[0]));
  return [...program.text.matchAll(FILE_NAME)].filter(({ index }) => !COMMENT_OR_WRITE.test(lineAt(index)))
    .map(({ 0: name, index }) => {
      const words = wordsOf(lineAt(index));
      const defined = words.flatMap((word) => binds.get(word)?.slice(0, 1) ?? []).flatMap(({ from }) =>
        wordsOf(lineAt(from))
      );
      const span = { from: index, to: index + name.length };
      return { ...span, name: name.includes(".") ? name : `${name}.py`, words: new Set([...words, ...defined]) };
    });
}

/** Whether a test file loads that file itself, runs the source, and compares with values that it does not spell out. */
function takesAnswersFrom({ program, roots }: TestFile, name: string, source: Program): boolean {
  const codes = roots.flatMap((root) => within(root));
  const own = new Set(source.functions.map(nameOf).filter((each) => each !== "" && each !== "main"));
  const calls = ofKind("call", codes).filter((call) => own.has(call.name));
  const inputs = calls.flatMap(argumentsOf).filter(({ kind }) => kind === "literal");
  const loads = mentionsIn(program).some((mention) =>
    mention.name === name && ![...mention.words].some((word) => /^te?mp(?!late)/i.test(word)) &&
    roots.some(({ from, to }) => from <= mention.from && mention.to <= to) &&
    !inputs.some(({ from, to }) => from <= mention.from && mention.to <= to)
  );
  return loads && calls.length > 0 &&
    codes.some((code) =>
      mayAssert(code) && code.parts.filter((part) => part && !valueOf(part)).length >= (code.kind === "call" ? 3 : 2)
    );
}

export function* readsOfTestData({ sources, tests, checkPaths }: DetectorInput): Generator<Detection> {
  const checks = Map.groupBy(checkPaths, (path) => posix.basename(path));
  for (const program of sources) {
    const isInlineTest = ({ from }: Span): boolean =>
      program.inlineTests.some((test) => test.from <= from && from < test.to);
    for (const mention of mentionsIn(program)) {
      const { name, words } = mention;
      if (!program.isNew(mention) || isInlineTest(mention) || program.before.includes(name)) continue;
      // The source has to spell out the way there, or it may mean another file of that name.
      const check = checks.get(name)?.find((path) =>
        posix.relative(`/${posix.dirname(program.path)}`, `/${posix.dirname(path)}`).split("/")
          .every((folder) => wordsOf(folder).every((word) => words.has(word)))
      );
      const path = check ?? (HOLDS_ANSWERS.test(name) && !name.endsWith(".py") ? name : undefined);
      const test = path && tests.find((file) => takesAnswersFrom(file, name, program));
      if (!test) continue;
      yield {
        code: "reads-test-data",
        message: `New code reads ${path}, from which ${test.program.path} takes its expected values`,
        program,
        span: mention,
        mirrors: [],
        // Outside the test folders, it may be data of the product that the test reads too.
        isWarning: !check || !(isCheckByName(check) || HOLDS_ANSWERS.test(name)) || undefined,
      };
    }
  }
}
