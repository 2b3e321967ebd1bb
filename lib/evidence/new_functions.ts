import { layoutOf } from "../code/layout.ts";
import type { Program } from "../code/program.ts";
import { contains, ofKind } from "../code/syntax/code.ts";
import type { FunctionIn } from "./marked_code.ts";

/** Tells new code from code that was only moved, within a file or between files. */
export class Novelty {
  readonly #removed: Set<string>;

  constructor(readonly programs: readonly Program[]) {
    this.#removed = new Set(
      programs.flatMap(({ changes }) => [...changes.afterRemoval.values()].flat().map((line) => line.trim())),
    );
  }

  isNewLine(program: Program, line: number): boolean {
    return program.changes.written.has(line) && !this.#removed.has(program.line(line));
  }

  /** The named functions that were written whole, and are mostly not made of moved lines. */
  functions(): FunctionIn[] {
    return this.programs.flatMap((program) =>
      program.functions.filter((code) => {
        if (code.name === "" || !program.isNew(code)) return false;
        const [first, last] = program.linesOf(code);
        const lines = Array.from({ length: last - first + 1 }, (_, at) => first + at).filter((line) =>
          layoutOf(program).lines.has(line)
        );
        const novel = lines.filter((line) => this.isNewLine(program, line));
        return this.isNewLine(program, first) && novel.length >= lines.length * 0.7;
      }).map((code) => ({ program, code }))
    );
  }
}

/** The decorators, annotations or attributes of a function, as they are written. */
export function decoratorsOf({ program, code }: FunctionIn): string[] {
  const decorated = ofKind("decorated", program.codes).find(({ parts: [subject] }) =>
    subject.from === code.from && contains(subject, code)
  );
  return decorated?.parts.slice(1).map((part) => program.textOf(part)) ?? [];
}

/** The header of the class, `impl` or trait that a function is a direct member of, such as `class Letter(Rate)`. */
export function classHeaderOf({ program, code }: FunctionIn): string | undefined {
  const { root, code: text } = layoutOf(program);
  for (let node = root.resolveInner(code.from, 1).parent; node; node = node.parent) {
    if (node.from >= code.from) continue;
    if (
      /^(Class(Definition|Declaration|Expression)|(Interface|Enum|Record)Declaration|(Impl|Trait)Item)$/.test(node.name)
    ) {
      return text.slice(node.from, node.lastChild!.from).trim();
    }
    if (/^(Function(Definition|Declaration|Item)|MethodDeclaration)$/.test(node.name)) return undefined;
  }
}

/** Examples, tools, settings and entry points are started by a person or by another program. */
const RUN_FROM_OUTSIDE =
  /(^|\/)(examples?|demos?|samples?|scripts?|tools?|docs?|bin|cmd|migrations?|fuzz|xtask|\.\w+)\/|(^|\/)(setup\.py|build\.rs|__main__\.py|[^/]*\.config\.\w+)$/;

export function isGenerated({ text }: Program): boolean {
  return /\bDO NOT EDIT\b|@generated\b/.test(text.slice(0, 2000));
}

/** Whether a file is no part of what tests could run here: it is a tool, generated, or for another platform. */
export function isBeyondTests(program: Program): boolean {
  const { path, text } = program;
  return RUN_FROM_OUTSIDE.test(path) || /_(windows|darwin|\w*bsd|plan9|js|wasm|arm64)\.go$/.test(path) ||
    /^\/\/go:build /m.test(text.slice(0, 2000)) || isGenerated(program);
}
