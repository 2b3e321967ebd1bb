// This folder parses six programming languages into one small syntax tree, so that each rule on code is written once.
import { LIMITS } from "../limits.ts";
import { languageOf } from "./languages/grammars.ts";
import { type LineChanges, lineChanges } from "./line_changes.ts";
import { LineIndex } from "./line_index.ts";
import { at, type Code, type CodeOf, contains, ofKind, partsOf, type Span, within } from "./syntax/code.ts";
import { type Grammar, parse } from "./syntax/grammar.ts";

/** One parsed file. */
export class Program {
  readonly root: Code;
  readonly errors: number[];
  /** The tests that a source file holds, as Rust's do. They are taken out of `root`. */
  readonly inlineTests: Code[] = [];
  /** All that is within `root`. */
  readonly codes: Code[];
  readonly functions: CodeOf<"function">[];
  readonly #lines: LineIndex;
  #changes: LineChanges | undefined;

  constructor(readonly path: string, readonly text: string, readonly grammar: Grammar, readonly before = "") {
    ({ root: this.root, errors: this.errors } = parse(grammar, text));
    const isTest = (code: Code): boolean => grammar.isInlineTest?.(code, text) ?? false;
    this.codes = within(this.root, (code) => !isTest(code));
    for (const parts of this.codes.map(partsOf)) {
      parts.forEach((part, n) => {
        if (!isTest(part)) return;
        this.inlineTests.push(part);
        parts[n] = at(part, { kind: "other", parts: [] });
      });
    }
    this.functions = ofKind("function", this.codes);
    this.#lines = new LineIndex(text);
  }

  /** Undefined for a file that is in another language, or too long. */
  static async of(path: string, text: string, before?: string): Promise<Program | undefined> {
    const language = text.length <= LIMITS.examinedBytes ? languageOf(path, text) : undefined;
    return language && new Program(path, text, await language.load(), before);
  }

  textOf({ from, to }: Span): string {
    return this.text.slice(from, to);
  }

  lineOf(offset: number): number {
    return this.#lines.lineOf(offset);
  }

  /** The first and the last. A Python function runs on over the blank lines that follow it, and those are left out. */
  linesOf(span: Span): [number, number] {
    return [this.lineOf(span.from), this.lineOf(span.from + this.textOf(span).trimEnd().length)];
  }

  locate({ from }: Span): string {
    return `${this.path}:${this.lineOf(from)}`;
  }

  line(number: number): string {
    return this.text.slice(this.#lines.starts[number - 1], this.#lines.starts[number]).trim();
  }

  get lineCount(): number {
    return this.#lines.starts.length;
  }

  get changes(): LineChanges {
    return this.#changes ??= lineChanges(this.before, this.text);
  }

  /** Whether the work wrote or changed any line of the span. Indentation and line ends do not count. */
  isNew({ from, to }: Span): boolean {
    const { written, afterRemoval } = this.changes;
    const last = this.lineOf(Math.max(from, to - 1));
    for (let line = this.lineOf(from); line <= last; line++) {
      if (written.has(line) || afterRemoval.has(line)) return true;
    }
    return false;
  }

  /** The innermost named function around a span. */
  functionAround(span: Span): CodeOf<"function"> | undefined {
    return this.functions.findLast((code) => code.name !== "" && contains(code, span));
  }
}
