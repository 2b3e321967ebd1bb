import type { Finding } from "../finding.ts";
import type { Inquiry, Subject } from "./inquiry.ts";
import { namesFile, namesTest, oldTestFiles } from "./item_tests.ts";
import { isProseOrData, languageOf } from "./languages/grammars.ts";
import { Program } from "./program.ts";
import { type Code, type CodeOf, nameOf, ofKind, within } from "./syntax/code.ts";

/** The tests of one file. */
export interface TestFile {
  program: Program;
  roots: Code[];
}

/** The job's work, parsed. */
export interface Change {
  sources: Program[];
  tests: TestFile[];
  /** What could not be read. */
  warnings: Finding[];
}

export function changedFunctions(program: Program): CodeOf<"function">[] {
  const old = program.before.replaceAll("\r\n", "\n");
  return program.functions.filter((code) =>
    program.isNew(code) && !old.includes(program.textOf(code).replaceAll("\r\n", "\n"))
  );
}

export function notExamined(location: string, message: string): Finding {
  const hint = "Have a person read it for special cases that mirror the tests";
  return { code: "not-examined", message: `Not examined for fitted code: ${message}`, hint, location };
}

function unreadable(path: string, text: string): Finding[] {
  if (text.trim() === "" || isProseOrData(path, text)) return [];
  const reason = languageOf(path, text)
    ? "is longer than 1 MB"
    : "is not Python, JavaScript, TypeScript, Go, Rust or Java";
  return [notExamined(path, `${path} ${reason}`)];
}

/** One warning for a file, on the first changed code that does not parse. The rest of it is still read. */
function unparsed(program: Program): Finding[] {
  for (const offset of program.errors) {
    const span = { from: offset, to: offset };
    const around = program.functionAround(span);
    if (!program.isNew(around ?? span)) continue;
    const what = around ? `${around.name}() in ${program.path}` : `part of ${program.path}`;
    return [notExamined(program.locate(span), `${what} does not parse at line ${program.lineOf(offset)}`)];
  }
  return [];
}

export async function readChange(inquiry: Inquiry): Promise<Change> {
  const change: Change = { sources: [], tests: [], warnings: [] };
  for (const { path, before, after } of inquiry.sources) {
    const program = await Program.of(path, after, before);
    change.warnings.push(...program ? unparsed(program) : unreadable(path, after));
    if (!program) continue;
    change.sources.push(program);
    if (program.inlineTests.length > 0) change.tests.push({ program, roots: program.inlineTests });
  }
  if (change.sources.length === 0) return change;

  const names = change.sources.flatMap(changedFunctions).map(nameOf).filter(Boolean);
  const old = [...await oldTestFiles(inquiry, names)].map(([path, text]) => ({
    path,
    before: text,
    after: text,
  }));
  for (const { path, before, after } of [...inquiry.checks, ...old]) {
    const program = await Program.of(path, after, before);
    if (program) {
      change.tests.push({ program, roots: [program.root, ...program.inlineTests] });
      change.warnings.push(...unparsed(program));
    } else if (languageOf(path) || inquiry.subjects.some((subject) => namesFile(subject, path))) {
      // Other check files are test data, under any extension.
      change.warnings.push(...unreadable(path, after));
    }
  }
  return change;
}

/** The names that an item's tests use: its own tests where they can be told, else its files, else all. */
export function namesUsedBy(subject: Subject, tests: TestFile[]): Set<string> {
  const files = tests.filter(({ program }) => namesFile(subject, program.path));
  const roots = (files.length > 0 ? files : tests).flatMap((file) => file.roots);
  const codes = roots.flatMap((root) => within(root));
  const titleOf = (code: Code) =>
    code.kind === "call" && code.parts[1]?.kind === "literal" ? String(code.parts[1].value) : nameOf(code);
  const blocks = [
    ...ofKind("function", codes),
    ...ofKind("call", codes).filter(({ parts }) => parts.at(-1)!.kind === "function"),
  ];
  const own = blocks.filter((code) => namesTest(subject, [titleOf(code)]));
  return new Set((own.length > 0 ? own.flatMap((code) => within(code)) : codes).map(nameOf).filter(Boolean));
}
