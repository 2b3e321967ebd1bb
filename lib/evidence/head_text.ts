import { languageOf } from "../code/languages/grammars.ts";
import { layoutOf } from "../code/layout.ts";
import { Program } from "../code/program.ts";
import { edited } from "../code/syntax/code.ts";
import type { ParsedWork } from "../fitted/parsed_work.ts";
import type { Work } from "../fitted/work.ts";
import { escapeRegExp } from "../words.ts";

/** Of the unchanged files that hold a word, no more than this are read. */
const MOST_READ = 30;

const PROSE = /\.(md|mdx|markdown|rst|txt|adoc)$/i;

export function wholeWord(word: string, flags = ""): RegExp {
  return new RegExp(`(?<![\\w$])${escapeRegExp(word)}(?![\\w$])`, flags);
}

/** Looks words up in head. The changed files come first, since they spare most searches of the whole tree. */
export class HeadText {
  /** The changed source, without comments and inline tests. */
  readonly changedSource = new Map<string, string>();
  /** The changed tests, and the old ones that are an item's. */
  readonly tests: string;
  readonly #checks: Set<string>;

  constructor(readonly work: Work, readonly parsed: ParsedWork) {
    this.#checks = new Set(work.checkPaths);
    for (const { path, after } of work.sources) if (!work.documents.includes(path)) this.changedSource.set(path, after);
    for (const program of parsed.sources) {
      this.changedSource.set(
        program.path,
        edited(layoutOf(program).code, program.inlineTests.map((span) => ({ ...span, text: "" }))),
      );
    }
    const inTests = parsed.tests.flatMap(({ program, roots }) => roots.map((root) => program.textOf(root)));
    this.tests = [...work.checks.map(({ after }) => after), ...inTests].join("\n");
  }

  /** The unchanged source files that hold `text`. Prose does not count, since a spec names all that it asks for. */
  async unchangedWith(text: string): Promise<Map<string, string>> {
    const paths = (await this.work.search(text))
      .filter((path) =>
        !this.changedSource.has(path) && !this.#checks.has(path) && !PROSE.test(path) &&
        !this.work.documents.includes(path)
      );
    return this.work.read(paths.slice(0, MOST_READ));
  }

  /** Whether head's source has `text`, where it also matches `pattern`. */
  async sourceHas(text: string, pattern = wholeWord(text)): Promise<boolean> {
    const holds = (texts: Map<string, string>): boolean => [...texts.values()].some((each) => pattern.test(each));
    if (holds(this.changedSource)) return true;
    const unchanged = await this.unchangedWith(text);
    return unchanged.size === MOST_READ || holds(unchanged);
  }

  /** The source files that may define `name`, parsed: the changed ones if any has it, and else the others. */
  async programsWith(name: string): Promise<Program[]> {
    const defines = ({ functions }: Program): boolean => functions.some((code) => code.name === name);
    const changed = this.parsed.sources.filter(defines);
    if (changed.length > 0) return changed;
    const files = [...await this.unchangedWith(name)].filter(([path, text]) =>
      languageOf(path) && definitionOf(name).test(text)
    );
    const programs = await Promise.all(files.map(([path, text]) => this.#unchanged(path, text)));
    return programs.flatMap((program) => program && defines(program) ? program : []);
  }

  readonly #programs = new Map<string, Promise<Program | undefined>>();

  #unchanged(path: string, text: string): Promise<Program | undefined> {
    if (!this.#programs.has(path)) this.#programs.set(path, Program.of(path, text, text));
    return this.#programs.get(path)!;
  }
}

/** Matches where a function, type, constant or variable of this name is defined, in any of the six languages. */
export function definitionOf(name: string): RegExp {
  const word = wholeWord(name).source;
  const keyword =
    "\\b(?:def|class|function\\*?|func(?: \\([^)]*\\))?|fn|const|let|var|static|type|struct|enum|interface|trait)";
  return new RegExp(
    `${keyword} +${word}|^${word} *[:=]|exports\\.${word} *=|^[\\w <>,[\\]\\t]*${word} *\\([^()]*\\)[\\w ,:<>]*\\{`,
    "m",
  );
}
