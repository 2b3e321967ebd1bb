import type { SyntaxNode } from "npm:@lezer/common@1.5.7";
import type { TextEdit } from "./code.ts";

/** What mutation testing writes into a language's code. */
export interface Mutating {
  /** Where it is not `false`. */
  falseLiteral?: string;
  /** Whether a node is a loop that only a condition ends. */
  isOpenLoop(node: SyntaxNode): boolean;
  /** The statement that declares a counter, and the one that counts a turn and fails after `most` of them. */
  countTurns(counter: string, most: number): [declare: string, count: string];
  /** For a language that is compiled: how the built program asks which mutant it is to be. */
  switching?: {
    /** The condition of an `if`, true where the variable `name` is `value`. */
    variableIs(name: string, value: string): string;
    /** Adds what that condition needs. */
    prelude?(root: SyntaxNode): TextEdit;
  };
}

export const LOOP_MESSAGE = '"lc: this loop does not end"';
