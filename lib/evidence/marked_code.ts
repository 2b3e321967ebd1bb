// This folder finds which changed lines a proof runs, and where new code falls short of its claim.
// This file puts a call in front of each changed statement, which records that the statement began. Only the copy that
// is watched has those marks, so they have no say in whether a check passes.
import { layoutOf, type Statement } from "../code/layout.ts";
import type { Program } from "../code/program.ts";
import { type CodeOf, edited, insertion } from "../code/syntax/code.ts";
import { parse } from "../code/syntax/grammar.ts";

export interface FunctionIn {
  program: Program;
  code: CodeOf<"function">;
}

/** A changed line that holds code which can be watched. */
export interface ChangedLine {
  program: Program;
  line: number;
  statement: Statement;
  /** False for a line that only follows a removal. */
  written: boolean;
}

/** The statements that a run began. */
export type Ran = ReadonlySet<Statement>;

/** A copy of the changed source that records which statements run. */
export interface MarkedCode {
  files: Map<string, string>;
  /** By the number of their mark. */
  statements: Statement[];
  lines: ChangedLine[];
  /** Some changed code cannot record that it ran: a constant in Go, say, or what did not parse. */
  hasUnwatchable: boolean;
}

/** The statement that runs whenever a function is called. */
export function entryOf({ program, code: { parts: [body] } }: FunctionIn): Statement | undefined {
  const { statements } = layoutOf(program);
  let [low, high] = [0, statements.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (statements[middle]!.from < body.from - 1) low = middle + 1;
    else high = middle;
  }
  const statement = statements[low];
  return statement && statement.from < body.to ? statement : undefined;
}

function markedText(program: Program, statements: Statement[], first: number, folder: string): string {
  const { text, grammar: { marking } } = program;
  const recorder = { folder: JSON.stringify(`${folder}/`), first, last: first + statements.length - 1 };
  const marks = statements.map((statement, at) => marking.mark(statement, first + at, recorder, text));
  const prelude = Object.groupBy(
    marking.prelude(recorder, layoutOf(program).root, text),
    ({ from }) => from < text.length ? "top" : "end",
  );
  // Insertions at one offset keep this order.
  return edited(text, [
    ...prelude.top ?? [],
    ...statements.map(({ to }, at) => insertion(to, marks[at]![1] ?? "")).reverse(),
    ...statements.map(({ from }, at) => insertion(from, marks[at]![0])),
    ...prelude.end ?? [],
  ]);
}

/** Marks the changed statements of `programs`, and the entry of each of `functions`. Marks create files in `folder`. */
export function markCode(programs: readonly Program[], functions: readonly FunctionIn[], folder: string): MarkedCode {
  const marked: MarkedCode = { files: new Map(), statements: [], lines: [], hasUnwatchable: false };
  const functionsIn = Map.groupBy(functions, ({ program }) => program);
  for (const program of new Set([...programs, ...functionsIn.keys()])) {
    // A declaration file holds types alone.
    if (/\.d\.[cm]?ts$/.test(program.path)) continue;
    const lines: ChangedLine[] = [];
    const { written, afterRemoval } = program.changes;
    for (const [line, statement] of layoutOf(program).lines) {
      if (!written.has(line) && !afterRemoval.has(line)) continue;
      // What follows a function that was removed has not changed.
      if (statement && (written.has(line) || program.lineOf(statement.from) <= line && statement.owner)) {
        lines.push({ program, line, statement, written: written.has(line) });
      }
      marked.hasUnwatchable ||= !statement && written.has(line);
    }
    const entries = functionsIn.get(program)?.flatMap((each) => entryOf(each) ?? []) ?? [];
    const statements = [...new Set([...lines.map(({ statement }) => statement), ...entries])].sort((a, b) =>
      a.from - b.from || b.to - a.to
    );
    if (statements.length === 0) continue;
    const text = markedText(program, statements, marked.statements.length, folder);
    // One file that a mark breaks must not keep the others from being watched.
    if (parse(program.grammar, text).errors.length > program.errors.length) marked.hasUnwatchable = true;
    else {
      marked.files.set(program.path, text);
      marked.statements = marked.statements.concat(statements);
      marked.lines = marked.lines.concat(lines.sort((a, b) => a.line - b.line));
    }
  }
  return marked;
}

/** Lines as `path:from-to`. A range runs on over blank lines and comments, up to the next line of code. */
export function rangesOf(lines: readonly ChangedLine[]): string[] {
  const ranges: { program: Program; from: number; to: number }[] = [];
  for (const { program, line } of lines) {
    const last = ranges.at(-1);
    let before = line - 1;
    while (last?.program === program && before > last.to && !layoutOf(program).lines.has(before)) before--;
    if (last?.program === program && before === last.to) last.to = line;
    else ranges.push({ program, from: line, to: line });
  }
  return ranges.map(({ program, from, to }) => `${program.path}:${from}${to > from ? `-${to}` : ""}`);
}
