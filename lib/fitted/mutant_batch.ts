// In a compiled language, many mutants are built at once. Each is a copy of its function's body, which runs in place
// of the real one where a variable has the mutant's number.
import { basename } from "node:path";
import { layoutOf } from "../code/layout.ts";
import { type Code, contains, edited, type TextEdit } from "../code/syntax/code.ts";
import { escapeRegExp } from "../words.ts";
import { withLoopLimits } from "./loop_limits.ts";
import type { Mutant } from "./mutants.ts";

const SWITCH = "LC_MUTANT";
const TAG = /\/\* lc mutant (\d+) \*\//g;

/** The body of the outermost function around a mutant, where it can be switched. */
function bodyAround({ program, edits }: Mutant): Code | undefined {
  const code = program.functions.find(({ name, parts: [body] }) => name && edits.every((edit) => contains(body, edit)));
  if (!code || !program.grammar.mutating.switching) return undefined;
  // A constant function cannot read a variable, and a call of another constructor has to come first.
  const isFixed = /\bconst\s+fn\b/.test(code.header) || /^\{\s*(super|this)\(/.test(program.textOf(code.parts[0]));
  return isFixed || program.text[code.parts[0].from] !== "{" ? undefined : code.parts[0];
}

/** The source with all of some mutants in it. They are numbered from 1. */
export class MutantBatch {
  readonly mutants: Mutant[];
  readonly files = new Map<string, string>();

  /** Those of `candidates` that cannot be switched are left out. */
  constructor(candidates: readonly Mutant[]) {
    this.mutants = candidates.filter(bodyAround);
    for (const [program, mutants] of Map.groupBy(this.mutants, ({ program }) => program)) {
      const { grammar, path, text } = program;
      const edits = Array.from(
        Map.groupBy(mutants, (mutant) => bodyAround(mutant)!),
        (each) => this.#switched(...each),
      );
      const prelude = grammar.mutating.switching!.prelude?.(layoutOf(program).root) ?? [];
      this.files.set(path, withLoopLimits(grammar, edited(text, [prelude, edits].flat())));
    }
  }

  /** The variables that switch a mutant on, or none. */
  environmentFor(mutant?: Mutant): Record<string, string> {
    return { [SWITCH]: String(mutant ? this.mutants.indexOf(mutant) + 1 : 0) };
  }

  /** The mutants in whose lines a compiler's output points. */
  blamedIn(output: string): Mutant[] {
    return [...this.files].flatMap(([path, text]) => {
      const lines = text.split("\n");
      const places = output.matchAll(new RegExp(`${escapeRegExp(basename(path))}:\\[?(\\d+)`, "g"));
      return Array.from(places, ([, line]) => [...lines.slice(0, Number(line)).join("\n").matchAll(TAG)].at(-1)?.[1])
        .flatMap((number) => this.mutants[Number(number) - 1] ?? []);
    });
  }

  #switched(body: Code, mutants: Mutant[]): TextEdit {
    const { program } = mutants[0]!;
    const { variableIs } = program.grammar.mutating.switching!;
    const original = program.textOf(body);
    const branches = mutants.map((mutant) => {
      const number = this.mutants.indexOf(mutant) + 1;
      const edits = mutant.edits.map((edit) => ({ ...edit, from: edit.from - body.from, to: edit.to - body.from }));
      // Go wants an `else` on the line of the brace before it.
      const copy = `{\n/* lc mutant ${number} */ ${edited(original, edits).slice(1)}`;
      return `if ${variableIs(SWITCH, String(number))} ${copy} else `;
    });
    return { from: body.from, to: body.to, text: `{ ${branches.join("")}{\n/* lc mutant 0 */ ${original.slice(1)} }` };
  }
}
