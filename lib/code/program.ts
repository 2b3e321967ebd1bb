import { LIMITS } from "../limits.ts";
import { languageOf } from "./languages/grammars.ts";
import { type LineChanges, lineChanges } from "./line_changes.ts";
import { at, type Code, type CodeOf, contains, nameOf, ofKind, partsOf, type Span, within } from "./syntax/code.ts";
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
  readonly #lineStarts: number[];
  #changes: LineChanges | undefined;

  constructor(readonly path: string, readonly text: string, readonly grammar: Grammar, readonly before = "") {
    ({ root: this.root, errors: this.errors } = parse(grammar, text));
    this.codes = within(this.root, (code) => !this.#isTest(code));
    for (const parts of this.codes.map(partsOf)) {
      parts.forEach((part, n) => {
        if (!this.#isTest(part)) return;
        this.inlineTests.push(part);
        parts[n] = at(part, { kind: "other", parts: [] });
      });
    }
    this.functions = ofKind("function", this.codes);
    this.#lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  }

  /** Undefined for a file that is in another language, or too long. */
  static async of(path: string, text: string, before?: string): Promise<Program | undefined> {
    const language = text.length <= LIMITS.examinedBytes ? languageOf(path, text) : undefined;
    return language && new Program(path, text, await language.load(), before);
  }

  #isTest(code: Code): boolean {
    if (code.kind === "choice") return this.text.startsWith("if (import.meta.vitest)", code.from);
    return code.kind === "decorated" && this.path.endsWith(".rs") &&
      code.parts.slice(1).some((attribute) =>
        /^(test|rstest|test_case|bench)$/.test(nameOf(attribute)) ||
        /^cfg\((all\()?(.*, *)?test\b/.test(this.textOf(attribute))
      );
  }

  textOf({ from, to }: Span): string {
    return this.text.slice(from, to);
  }

  lineOf(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#lineStarts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** The first and the last. A Python function runs on over the blank lines that follow it, and those are left out. */
  linesOf(span: Span): [number, number] {
    return [this.lineOf(span.from), this.lineOf(span.from + this.textOf(span).trimEnd().length)];
  }

  locate({ from }: Span): string {
    return `${this.path}:${this.lineOf(from)}`;
  }

  line(number: number): string {
    return this.text.slice(this.#lineStarts[number - 1], this.#lineStarts[number]).trim();
  }

  get lineCount(): number {
    return this.#lineStarts.length;
  }

  get changes(): LineChanges {
    return this.#changes ??= lineChanges(this.before, this.text);
  }

  /** Whether the job wrote or changed any line of the span. Indentation and line ends do not count. */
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
