import type { SyntaxNode } from "npm:@lezer/common@1.5.7";
import type { Program } from "./program.ts";
import { contains, edited, type Span } from "./syntax/code.ts";
import { syntaxTree } from "./syntax/grammar.ts";
import type { MarkedStatement } from "./syntax/marking.ts";

/** A function as it is written, with its decorators. */
export interface FunctionSpan extends Span {
  first?: Statement;
}

export interface Statement extends MarkedStatement {
  /** The statement and the function that it lies in. */
  parent?: Statement;
  owner?: FunctionSpan;
  /** The start of its block, which its siblings share. */
  block: number;
  /** The start of the `case`, `else` or `catch` that leads to it, or else its own. */
  labelFrom: number;
}

/** Where a file's statements and comments lie. */
export interface Layout {
  root: SyntaxNode;
  /** In the order of the text. Those in code that did not parse are left out. */
  statements: Statement[];
  /** Docstrings too. */
  comments: Span[];
  /** The text with its comments blanked. */
  code: string;
  /**
   * For each line that holds code, the statement whose start shows that it ran; a function's signature goes with its
   * first statement. Undefined for code that cannot be watched, such as a struct.
   */
  lines: Map<number, Statement | undefined>;
}

const ONLY_A_KEYWORD = /^\W*(else|try|finally|default|do|catch|except)?\W*$/;

function blanked(text: string, spans: readonly Span[]): string {
  return edited(text, spans.map(({ from, to }) => ({ from, to, text: text.slice(from, to).replace(/[^\r\n]/g, " ") })));
}

interface Walked {
  statements: Statement[];
  /** Statements and functions, each before those inside it. */
  nested: (Statement | FunctionSpan)[];
  comments: Span[];
  inert: Span[];
  opaque: Span[];
}

/** Notes a span, and tells the walk to stay out of it. */
function skip(spans: Span[], from: number, to: number): false {
  spans.push({ from, to });
  return false;
}

function walk(program: Program, root: SyntaxNode): Walked {
  const { text, grammar: { marking }, inlineTests, errors } = program;
  const found: Walked = { statements: [], nested: [], comments: [], inert: [], opaque: [] };
  const open: { to: number; statement?: Statement; owner?: FunctionSpan }[] = [];
  const tests = new Set(inlineTests.map(({ from }) => from));
  let label: { from: number; within?: Statement } | undefined;
  root.cursor().iterate(({ name, from, to, node }) => {
    if (name.endsWith("Comment") || name === "Hashbang") return skip(found.comments, from, to);
    while (open.length > 0 && open.at(-1)!.to <= from) open.pop();
    const { statement: parent, owner } = open.at(-1) ?? {};
    const role = tests.has(from) && node.parent ? "inert" : marking.roleOf(node, text);
    if (role === "docstring" || role === "inert") {
      return skip(role === "inert" ? found.inert : found.comments, from, to);
    }
    if (role === "label") label = label && label.within === parent ? label : { from, within: parent };
    if (role === undefined || role === "label") return true;
    // Where the parser lost its way, a mark could land anywhere.
    const isUnsure = (role === "function" || name.endsWith("Statement")) && errors.some((at) => from <= at && at < to);
    if (role === "opaque" || isUnsure) return skip(found.opaque, from, to);
    if (role === "function") {
      const span = { from, to };
      found.nested.push(span);
      open.push({ to, statement: parent, owner: span });
    } else if (owner || marking.runsTopLevel) {
      const labelFrom = label && label.within === parent ? label.from : from;
      const statement = { from, to, role, type: name, parent, owner, block: node.parent!.from, labelFrom };
      // A function that only returns another runs when that one does.
      for (const each of open) {
        if (each.owner && (each.owner === owner || each.owner.to === to)) each.owner.first ??= statement;
      }
      found.statements.push(statement);
      found.nested.push(statement);
      open.push({ to, statement, owner });
      label = undefined;
    }
    return true;
  });
  return found;
}

function linesOf(program: Program, { nested, comments, inert, opaque }: Walked): Layout["lines"] {
  const lines: Layout["lines"] = new Map();
  const starts = new Map<number, number>();
  let offset = 0;
  for (const [at, text] of blanked(blanked(program.text, comments), inert).split("\n").entries()) {
    if (!ONLY_A_KEYWORD.test(text)) {
      lines.set(at + 1, undefined);
      starts.set(at + 1, offset + text.search(/\w/));
    }
    offset += text.length + 1;
  }
  for (const part of nested) {
    const isStatement = "role" in part;
    const span = isStatement ? { from: part.labelFrom, to: part.to } : part;
    const [first, last] = [program.lineOf(span.from), program.lineOf(span.to)];
    for (let line = first; line <= last; line++) {
      const start = starts.get(line);
      if (start === undefined) continue;
      const inAFunction = lines.get(line)?.owner !== undefined;
      // Defining a function is not running it, so at the top level it takes the whole of its first line.
      if (contains(span, { from: start, to: start + 1 }) || (!isStatement && line === first && !inAFunction)) {
        if (isStatement || part.first) lines.set(line, isStatement ? part : part.first);
        else if (!inAFunction) lines.delete(line);
      }
    }
  }
  for (const span of opaque) {
    const [first, last] = program.linesOf(span);
    for (let line = first; line <= last; line++) {
      if (starts.has(line) && !lines.get(line)?.owner) lines.set(line, undefined);
    }
  }
  return lines;
}

const layouts = new WeakMap<Program, Layout>();

export function layoutOf(program: Program): Layout {
  if (!layouts.has(program)) {
    const root = syntaxTree(program.grammar, program.text).topNode;
    const walked = walk(program, root);
    const { statements, comments } = walked;
    layouts.set(program, {
      root,
      statements,
      comments,
      code: blanked(program.text, comments),
      lines: linesOf(program, walked),
    });
  }
  return layouts.get(program)!;
}
