import { shorten } from "../words.ts";
import { changedFunctions } from "./parsed_work.ts";
import { isLogging } from "../code/logging.ts";
import type { Program } from "../code/program.ts";
import { type Code, type CodeOf, contains, ofKind, partsOf, type Span, within } from "../code/syntax/code.ts";
import type { Breakage } from "./trial.ts";

/** One mutant in a changed line. */
export interface Mutant extends Breakage {
  span: Span;
  /** What was done, such as `> became >=`. */
  change: string;
  /** The test that would notice it. */
  missing: string;
}

type MutantDraft = Omit<Mutant, "program">;

/** From `a→b c→d`; an underscore is a space. */
function swaps(pairs: string): Map<string, string> {
  return new Map(pairs.split(" ").map((pair) => pair.replaceAll("_", " ").split("→") as [string, string]));
}

const FLIPPED = swaps(
  "==→!= !=→== ===→!== !==→=== <→>= <=→> >→<= >=→< is→is_not is_not→is not_in→in &&→|| ||→&& and→or or→and",
);
const MOVED = swaps("<→<= <=→< >→>= >=→>");
const SWAPPED = swaps("+→- -→+ *→+ /→* //→* %→* **→*");
const NEGATED = swaps("true→false false→true True→False False→True");

function replacing(span: Span, program: Program, text: string, missing: string): MutantDraft {
  const change = `${shorten(program.textOf(span), 30)} became ${shorten(text, 30)}`;
  return { span, edits: [{ from: span.from, to: span.to, text }], change, missing };
}

function operatorMutants(code: CodeOf<"binary">, program: Program): MutantDraft[] {
  if (!code.at) return [];
  const [spelt, whole] = [program.textOf(code.at), shorten(program.textOf(code), 50)];
  const [left, right] = code.parts.map((side) => shorten(program.textOf(side), 30));
  const joinsText = spelt === "+" &&
    code.parts.some((side) => side.kind === "literal" && typeof side.value === "string");
  const options = [
    [FLIPPED.get(spelt), `whose result depends on ${whole}`],
    [MOVED.get(spelt), `at the boundary, where ${left} equals ${right}`],
    [joinsText ? undefined : SWAPPED.get(spelt), `that asserts the value of ${whole}`],
  ];
  return options.flatMap(([text, missing]) => text ? replacing(code.at!, program, text, missing!) : []);
}

function otherConstant({ value }: CodeOf<"literal">, spelt: string): string | undefined {
  if (typeof value === "boolean") return NEGATED.get(spelt);
  if (typeof value === "string") {
    return value.length > 1 ? spelt.replace(/("""|'''|["'`])#*$/, "x$&") : undefined;
  }
  const isDecimal = typeof value === "number" && !/^-?0[\dxbo]/i.test(spelt);
  return isDecimal ? spelt.replace(/\d+/, (digits) => String(BigInt(digits) + 1n)) : undefined;
}

/** A call, an update, or an assignment to a field: what follows compiles without it. */
function isDroppable(statement: Code): boolean {
  const action = statement.kind === "effect" ? statement.parts[0] : statement;
  if (action?.kind === "bind") return /^(member|index)$/.test(action.parts[0].kind);
  return action?.kind === "update" ||
    (statement.kind === "effect" && action?.kind === "call" && !/^(super|this)$/.test(action.name));
}

/** An `if` with no `else` is never taken. Its flipped condition would not do, since the usual case kills that. */
function neverTaken(code: CodeOf<"choice">, program: Program): MutantDraft[] {
  const [arm, another] = ofKind("arm", code.parts);
  const [body, test] = arm?.parts ?? [];
  if (another || !body || !test || !/^if[\s(]*$/.test(program.text.slice(code.from, test.from))) return [];
  if ((body.kind === "block" ? body.parts : [body]).every(isLogging)) return [];
  return [
    replacing(
      test,
      program,
      program.grammar.mutating.falseLiteral ?? "false",
      `in which ${shorten(program.textOf(test), 60)} holds`,
    ),
  ];
}

function draftsFor(code: Code, isStatement: boolean, program: Program): MutantDraft[] {
  if (code.kind === "choice") return neverTaken(code, program);
  if (code.kind === "binary") return operatorMutants(code, program);
  const spelt = () => shorten(program.textOf(code), 50);
  const other = code.kind === "literal" && otherConstant(code, program.textOf(code));
  if (other) return [replacing(code, program, other, `whose result depends on the value ${spelt()}`)];
  if (!isStatement || !isDroppable(code)) return [];
  const edits = [{ from: code.from, to: code.to, text: program.grammar.emptyStatement }];
  return [{
    span: code,
    edits,
    change: `${spelt()} was dropped`,
    missing: "that sees the effect of this statement",
  }];
}

/** Messages, log lines, docstrings, annotations and imports are not behaviour that a test has to pin. */
function isIncidental(code: Code): boolean {
  const [first] = partsOf(code);
  return isLogging(code) || code.kind === "throw" || (code.kind === "effect" && first?.kind === "literal") ||
    (code.kind === "call" && /^(require|import|Errorf|expect)$/.test(code.name));
}

/** The mutants for a file's changed lines: the first of each line, then the second of each, and so on. */
export function mutantsIn(program: Program): Mutant[] {
  const decorators = ofKind("decorated", program.codes).flatMap(({ parts }) => parts.slice(1));
  const skipped = new Set(decorators);
  const statements = new Set(ofKind("block", program.codes).flatMap(partsOf));
  const drafts = within(program.root, (code) => !skipped.has(code) && !isIncidental(code))
    .flatMap((code) => draftsFor(code, statements.has(code), program))
    .filter(({ span, edits: [edit] }) => program.isNew(span) && edit!.text !== program.textOf(span));
  const emptied = changedFunctions(program)
    .filter((code) => code.name && !drafts.some(({ span }) => contains(code, span)))
    .map((code) => ({
      span: code,
      edits: program.grammar.empty(code, program.text),
      change: `${code.name}() was emptied`,
      missing: "that asserts what it does",
    }))
    .filter(({ edits }) => edits.length > 0 && !edits.some(({ aborts }) => aborts));
  const lines = Map.groupBy([...drafts, ...emptied], ({ span }) => program.lineOf(span.from));
  return [...lines].flatMap(([line, group]) => group.map((draft, round) => ({ draft, round, line })))
    .sort((a, b) => a.round - b.round || a.line - b.line)
    .map(({ draft }) => ({ ...draft, program }));
}
