import { argumentsOf, type Code, nameOf, receiverOf } from "../code/syntax/code.ts";
import { valueOf } from "./values.ts";

/** Two things that are compared, in any of the languages' ways. */
export interface EqualityTest {
  sides: [Code, Code];
  /** False for a test that they differ. */
  equal: boolean;
}

const EQUALS =
  /^(eq|is|isclose|(content|deep|is|isDeepStrict|array_|arrays?|lists?|slices?)?equals?(IgnoreCase|Fold)?|eq_ignore_ascii_case|same\w*)$/i;
const ORDERS = /^(compareTo|compare|Compare|Cmp|localeCompare|Diff)$/;

/** The two sides of `a.f(b)` or `f(a, b)`. */
function sidesOf(code: Code, names: RegExp): [Code, Code] | undefined {
  if (code.kind !== "call" || !names.test(code.name)) return undefined;
  const [receiver, [first, second]] = [receiverOf(code), argumentsOf(code)];
  return first && second ? [first, second] : first && receiver && [receiver, first];
}

/** The two sides of `abs(a - b)`. */
function distance(code: Code): [Code, Code] | undefined {
  if (code.kind !== "call" || !/^f?abs$/i.test(nameOf(code))) return undefined;
  const gap = argumentsOf(code)[0] ?? receiverOf(code);
  return gap?.kind === "binary" && gap.operator === "-" ? gap.parts : undefined;
}

export function comparisonIn(code: Code): EqualityTest | undefined {
  if (code.kind !== "binary") {
    const sides = sidesOf(code, EQUALS);
    return sides && { sides, equal: true };
  }
  const [left, right] = code.parts;
  if (code.operator === "==" || code.operator === "!=") {
    const order = valueOf(right)?.telling === false ? sidesOf(left, ORDERS) : undefined;
    return { sides: order ?? code.parts, equal: code.operator === "==" };
  }
  // Rust's `matches!(x, 6)`.
  if (
    code.operator === "in" && right.kind === "list" && right.parts.length === 1 &&
    right.parts[0]!.kind !== "pair"
  ) return { sides: [left, right.parts[0]!], equal: true };
  const sides = /^[<>]=?$/.test(code.operator) ? distance(left) : undefined;
  return sides && { sides, equal: code.operator.startsWith("<") };
}
