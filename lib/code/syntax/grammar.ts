import type { Parser, Tree } from "npm:@lezer/common@1.5.7";
import { at, type Code, type CodeOf, type Shape, type Span, type TextEdit } from "./code.ts";
import type { Marking } from "./marking.ts";
import type { Mutating } from "./mutating.ts";

/** Deeper code counts as not parsed, which keeps every walk of it off the end of the stack. */
const DEEPEST = 400;

/** A node of a Lezer tree, whose children have been reduced already. */
export class Node implements Span {
  readonly children: Node[] = [];
  /** Absent for punctuation, keywords and types. */
  code: Code | undefined;

  constructor(readonly type: string, readonly from: number, readonly to: number, readonly text: string) {}

  get codes(): Code[] {
    return codesOf(this.children);
  }

  child(...types: string[]): Node | undefined {
    return this.children.find(({ type }) => types.includes(type));
  }

  all(...types: string[]): Node[] {
    return this.children.filter(({ type }) => types.includes(type));
  }

  /** The runs of children between the separators. */
  split(...separators: string[]): Node[][] {
    const runs: Node[][] = [[]];
    for (const child of this.children) {
      if (separators.includes(child.type)) runs.push([]);
      else runs.at(-1)!.push(child);
    }
    return runs;
  }
}

export function codesOf(nodes: Node[] = []): Code[] {
  return nodes.flatMap(({ code }) => code ?? []);
}

/** Reduces one kind of node. With no answer, the node is kept as `other`. */
export type Reducer = (node: Node) => Shape | Code | undefined;

/** All that is particular to one language. */
export interface Grammar {
  parser: Parser;
  /** Valid code that the parser fails on, and a stand-in of the same length. Values come from the real text. */
  workarounds: [pattern: RegExp, instead: (match: string) => string][];
  /** By node type; several types may share a key, with spaces between them. */
  reducers: Record<string, Reducer>;
  /** The node types that say nothing about values. */
  ignored: RegExp;
  /**
   * Makes a function return at once with nothing, or a zero value. Its old body stays behind the `return`, so that
   * the file still compiles. No edits where that cannot be done.
   */
  empty(code: CodeOf<"function">, text: string): TextEdit[];
  /** What stands in place of a dropped statement. */
  emptyStatement: string;
  /** Whether some code is a test that lives in a source file. */
  isInlineTest?(code: Code, text: string): boolean;
  marking: Marking;
  mutating: Mutating;
}

export function blank(text: string): string {
  return " ".repeat(text.length);
}

export interface Parsed {
  root: Code;
  /** The offsets at which the grammar lost its way. */
  errors: number[];
}

const tables = new WeakMap<Grammar, Map<string, Reducer>>();

function reducersOf(grammar: Grammar): Map<string, Reducer> {
  const table = tables.get(grammar) ?? new Map(
    Object.entries(grammar.reducers).flatMap(([types, reduce]) => types.split(" ").map((t) => [t, reduce])),
  );
  tables.set(grammar, table);
  return table;
}

export function syntaxTree({ parser, workarounds }: Grammar, text: string): Tree {
  return parser.parse(
    workarounds.reduce((now, [pattern, instead]) => now.replace(pattern, instead), text.replace(/^\uFEFF/, "\n")),
  );
}

/** `offset` is added to every position, for a fragment of a file. */
export function parse(grammar: Grammar, text: string, offset = 0): Parsed {
  const reducers = reducersOf(grammar);
  const errors: number[] = [];
  const open = [new Node("", offset, offset + text.length, text)];
  syntaxTree(grammar, text).iterate({
    enter({ type, from, to }) {
      if (type.isError || open.length > DEEPEST) errors.push(from + offset);
      if (type.name.endsWith("Comment") || open.length > DEEPEST) return false;
      open.push(new Node(type.name, from + offset, to + offset, text.slice(from, to)));
    },
    leave() {
      const node = open.pop()!;
      const shape = reducers.get(node.type)?.(node);
      if (shape) node.code = "from" in shape ? shape : at(node, shape);
      else if (/^[A-Z]/.test(node.type) ? !grammar.ignored.test(node.type) : node.codes.length > 0) {
        node.code = at(node, { kind: "other", parts: node.codes });
      }
      open.at(-1)!.children.push(node);
    },
  });
  const file = open[0]!;
  return { root: at(file, { kind: "block", parts: file.children[0]?.codes ?? [] }), errors };
}
