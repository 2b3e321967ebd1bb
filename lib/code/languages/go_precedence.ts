// The Go grammar reads `a != b.c` as `(a != b).c`, and so `a && b.c == d` as `(a && b.c) == d`. This fixes both.
import { at, type Code, partsOf } from "../syntax/code.ts";
import type { Reducer } from "../syntax/grammar.ts";

const LEVELS = ["||", "&&", "== != < <= > >=", "+ - | ^"].map((level) => level.split(" "));

function levelOf(code: Code): number {
  const level = code.kind === "binary" ? LEVELS.findIndex((each) => each.includes(code.operator)) : -1;
  return level < 0 ? LEVELS.length : level;
}

/** Moves `outer` down into its first operand, which ends at `end` unless it is in brackets. */
function sunk(outer: Code, end: number, isLooser: (operand: Code) => boolean): Code {
  const [operand, ...rest] = partsOf(outer);
  if (operand?.to !== end || !isLooser(operand)) return outer;
  const last = partsOf(operand).at(-1)!;
  const name = outer.kind === "call" && "name" in last ? { name: last.name } : {};
  const inner = sunk({ ...outer, ...name, from: last.from, parts: [last, ...rest] } as Code, end, isLooser);
  return { ...operand, to: outer.to, parts: [...partsOf(operand).slice(0, -1), inner] } as Code;
}

export function withPrecedence(reduce: Reducer): Reducer {
  return (node) => {
    const shape = reduce(node);
    if (!shape) return undefined;
    const outer = at(node, shape);
    return sunk(
      outer,
      node.children[0]!.to,
      (operand) =>
        outer.kind === "binary"
          ? levelOf(operand) < levelOf(outer)
          : operand.kind === "binary" || operand.kind === "unary",
    );
  };
}
