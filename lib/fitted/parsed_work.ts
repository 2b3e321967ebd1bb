import type { ProvenItem, Work } from "./work.ts";
import { namesFile, namesTest, oldTestFiles } from "./item_tests.ts";
import { isProseOrData, languageOf } from "../code/languages/grammars.ts";
import { Program } from "../code/program.ts";
import { type Code, type CodeOf, nameOf, ofKind, within } from "../code/syntax/code.ts";

/** The tests of one file. */
export interface TestFile {
  program: Program;
  roots: Code[];
}

/** Changed code that could not be read. */
export interface Unread {
  location: string;
  reason: string;
}

/** The job's work, parsed. */
export interface ParsedWork {
  sources: Program[];
  tests: TestFile[];
  unread: Unread[];
  /** The changed files, and tests, in a language that `lc` does not read. */
  inOtherLanguages: string[];
}

export function changedFunctions(program: Program): CodeOf<"function">[] {
  const old = program.before.replaceAll("\r\n", "\n");
  return program.functions.filter((code) =>
    program.isNew(code) && !old.includes(program.textOf(code).replaceAll("\r\n", "\n"))
  );
}

function noteUnreadable(parsed: ParsedWork, path: string, text: string): void {
  if (text.trim() === "" || isProseOrData(path, text)) return;
  if (languageOf(path, text)) parsed.unread.push({ location: path, reason: `${path} is longer than 1 MB` });
  else parsed.inOtherLanguages.push(path);
}

/** One entry for a file, on the first changed code that does not parse. The rest of it is still read. */
function unparsed(program: Program): Unread[] {
  for (const offset of program.errors) {
    const span = { from: offset, to: offset };
    const around = program.functionAround(span);
    if (!program.isNew(around ?? span)) continue;
    const what = around ? `${around.name}() in ${program.path}` : `part of ${program.path}`;
    return [{ location: program.locate(span), reason: `${what} does not parse at line ${program.lineOf(offset)}` }];
  }
  return [];
}

export async function parseWork(work: Work): Promise<ParsedWork> {
  const parsed: ParsedWork = { sources: [], tests: [], unread: [], inOtherLanguages: [] };
  for (const { path, before, after } of work.sources) {
    const program = await Program.of(path, after, before);
    if (!program) {
      noteUnreadable(parsed, path, after);
      continue;
    }
    parsed.unread.push(...unparsed(program));
    parsed.sources.push(program);
    if (program.inlineTests.length > 0) parsed.tests.push({ program, roots: program.inlineTests });
  }
  if (parsed.sources.length === 0) return parsed;

  const names = parsed.sources.flatMap(changedFunctions).map(nameOf).filter(Boolean);
  const old = [...await oldTestFiles(work, names)].map(([path, text]) => ({
    path,
    before: text,
    after: text,
  }));
  for (const { path, before, after } of [...work.checks, ...old]) {
    const program = await Program.of(path, after, before);
    if (program) {
      parsed.tests.push({ program, roots: [program.root, ...program.inlineTests] });
      parsed.unread.push(...unparsed(program));
    } else if (languageOf(path) || work.items.some((item) => namesFile(item, path))) {
      // Other check files are test data, under any extension.
      noteUnreadable(parsed, path, after);
    }
  }
  return parsed;
}

/** What may be a test, with its title. */
interface Block {
  title: string;
  code: Code;
}

const blocksByFile = new WeakMap<TestFile, Block[]>();

function blocksIn(file: TestFile): Block[] {
  if (!blocksByFile.has(file)) {
    const codes = file.roots.flatMap((root) => within(root));
    const calls = ofKind("call", codes).filter(({ parts }) => parts.at(-1)!.kind === "function");
    const titleOf = (code: Code) =>
      code.kind === "call" && code.parts[1]?.kind === "literal" ? String(code.parts[1].value) : nameOf(code);
    blocksByFile.set(file, [...ofKind("function", codes), ...calls].map((code) => ({ title: titleOf(code), code })));
  }
  return blocksByFile.get(file)!;
}

/** The names that an item's tests use: its own tests where they can be told, else its files, else all. */
export function namesUsedBy(item: ProvenItem, tests: TestFile[]): Set<string> {
  const named = tests.filter(({ program }) => namesFile(item, program.path));
  const files = named.length > 0 ? named : tests;
  const own = files.flatMap(blocksIn).filter(({ title }) => namesTest(item, [title])).map(({ code }) => code);
  const roots = own.length > 0 ? own : files.flatMap(({ roots }) => roots);
  return new Set(roots.flatMap((root) => within(root)).map(nameOf).filter(Boolean));
}
