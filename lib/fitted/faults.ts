import { shorten } from "../words.ts";
import { changedFunctions } from "./change.ts";
import { isLogging } from "./logging.ts";
import type { Program } from "./program.ts";
import { type Code, type CodeOf, contains, ofKind, partsOf, type Span, within } from "./syntax/code.ts";
import type { Breakage } from "./trial.ts";

/** One small fault in a changed line. */
export interface Fault extends Breakage {
  span: Span;
  /** What was done, such as `> became >=`. */
  change: string;
  /** The test that would notice it. */
  missing: string;
}

type Draft = Omit<Fault, "program">;

const FLIPPED: Record<string, string> = {
  "==": "!=",
  "!=": "==",
  "===": "!==",
  "!==": "===",
  "is": "is not",
  "is not": "is",
  "in": "not in",
  "not in": "in",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
  "&&": "||",
  "||": "&&",
  "and": "or",
  "or": "and",
};
const MOVED: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
const SWAPPED: Record<string, string> = {
  "+": "-",
  "-": "+",
  "*": "+",
  "/": "*",
  "//": "*",
  "%": "*",
  "**": "*",
};

function replacing(span: Span, program: Program, text: string, missing: string): Draft {
  const change = `${shorten(program.textOf(span), 30)} became ${shorten(text, 30)}`;
  return { span, edits: [{ from: span.from, to: span.to, text }], change, missing };
}

function operatorFaults(code: CodeOf<"binary">, program: Program): Draft[] {
  if (!code.at) return [];
  const [spelt, whole] = [program.textOf(code.at), shorten(program.textOf(code), 50)];
  const [left, right] = code.parts.map((side) => shorten(program.textOf(side), 30));
  const isNumber = (part: Code) => part.kind === "literal" && typeof part.value === "number";
  // A `+` may join strings, and Java's compiler errors cannot always be told from failing tests.
  const mayJoin = spelt === "+" && !code.parts.some(isNumber) &&
    (program.path.endsWith(".java") || code.parts.some(({ kind }) => kind === "literal"));
  const options = [
    [
      /^(not )?in$/.test(spelt) && !program.path.endsWith(".py") ? undefined : FLIPPED[spelt],
      `whose result depends on ${whole}`,
    ],
    [MOVED[spelt], `at the boundary, where ${left} equals ${right}`],
    [mayJoin ? undefined : SWAPPED[spelt], `that asserts the value of ${whole}`],
  ];
  return options.flatMap(([text, missing]) => text ? replacing(code.at!, program, text, missing!) : []);
}

function otherConstant({ value }: CodeOf<"literal">, spelt: string): string | undefined {
  if (typeof value === "boolean") {
    return { true: "false", false: "true", True: "False", False: "True" }[spelt];
  }
  if (typeof value === "number") {
    return /^-?0[\dxbo]/i.test(spelt)
      ? undefined
      : spelt.replace(/\d+/, (digits) => String(BigInt(digits) + 1n));
  }
  return typeof value === "string" && value.length > 1
    ? spelt.replace(/("""|'''|["'`])#*$/, "x$&")
    : undefined;
}

function draftsFor(code: Code, program: Program): Draft[] {
  const spelt = () => shorten(program.textOf(code), 50);
  if (code.kind === "binary") return operatorFaults(code, program);
  if (code.kind === "literal") {
    const other = otherConstant(code, program.textOf(code));
    return other ? [replacing(code, program, other, `whose result depends on the value ${spelt()}`)] : [];
  }
  const [inner] = partsOf(code);
  const isStatement = code.kind === "effect"
    ? /^(call|update)$/.test(inner?.kind ?? "")
    : code.kind === "update" && /\.(py|go)$/.test(program.path);
  const setsField = code.kind === "bind" && /^(member|index)$/.test(inner!.kind) &&
    /\.(py|go)$/.test(program.path);
  if ((!isStatement && !setsField) || /^(super|this)\(/.test(spelt())) return [];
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

/** The faults for a file's changed lines: the first of each line, then the second of each, and so on. */
export function faultsIn(program: Program): Fault[] {
  const decorators = ofKind("decorated", program.codes).flatMap(({ parts }) => parts.slice(1));
  const skipped = new Set(decorators);
  const drafts = within(program.root, (code) => !skipped.has(code) && !isIncidental(code))
    .flatMap((code) => draftsFor(code, program))
    .filter(({ span, edits: [edit] }) => program.isNew(span) && edit!.text !== program.textOf(span));
  const emptied = changedFunctions(program)
    .filter((code) => code.name && !drafts.some(({ span }) => contains(code, span)))
    .map((code) => ({
      span: code,
      edits: program.grammar.empty(code, program.text),
      change: `${code.name}() was emptied`,
      missing: "that asserts what it does",
    }))
    .filter(({ edits }) => edits.length > 0);
  const lines = Map.groupBy([...drafts, ...emptied], ({ span }) => program.lineOf(span.from));
  return [...lines].flatMap(([line, group]) => group.map((draft, round) => ({ draft, round, line })))
    .sort((a, b) => a.round - b.round || a.line - b.line)
    .map(({ draft }) => ({ ...draft, program }));
}
