import type { SyntaxNode } from "npm:@lezer/common@1.5.7";
import { insertion, type Span, type TextEdit } from "./code.ts";

/**
 * What a node is when code is marked:
 * - `statement` stands in a block, `lone` is a body without braces, and `value` is an expression that acts as one;
 * - `label` is a `case`, `else` or `catch`, whose line goes with the statement after it;
 * - `inert` does nothing when it runs, as an import or a type; `opaque` may, and cannot take a mark.
 */
export type NodeRole = "statement" | "lone" | "value" | "function" | "label" | "docstring" | "inert" | "opaque";

export interface MarkedStatement extends Span {
  role: NodeRole;
  type: string;
}

/** Where one file's marks are recorded. */
export interface Recorder {
  /** Each mark creates a file there, named after its number. It ends in a slash, and is written as a string literal. */
  folder: string;
  /** The file's marks are numbered from `first` to `last`. */
  first: number;
  last: number;
}

/**
 * How a language's code is made to record that it ran. A mark is a call in front of a statement that creates an empty
 * file, once, so a project needs no coverage tool. Both halves of a ternary or of a one-line `if` count together.
 */
export interface Marking {
  /** Statements outside functions run, when the file is loaded. */
  runsTopLevel: boolean;
  roleOf(node: SyntaxNode, text: string): NodeRole | undefined;
  /** What goes before and after a statement, so that it records mark `number` as it begins. */
  mark(statement: MarkedStatement, number: number, recorder: Recorder, text: string): [before: string, after?: string];
  /** Adds what the marks call. */
  prelude(recorder: Recorder, root: SyntaxNode, text: string): TextEdit[];
}

/** Where no file can be written, a mark prints a line that matches this. */
export const PRINTED_MARK = /\[lc ran (\d+)\]/g;

/** For the languages with braces. */
export function bracedMark({ role }: MarkedStatement, call: string): [string, string?] {
  return role === "statement" ? [`${call}; `] : [`{ ${call}; `, " }"];
}

export function appended(text: string, lines: string[]): TextEdit {
  return insertion(text.length, `\n${lines.join("\n")}\n`);
}
