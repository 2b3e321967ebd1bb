import { comparisonIn } from "./comparisons.ts";
import { elementsOf } from "./elements.ts";
import { argumentsOf, type Code, nameOf, receiverOf, type Span } from "../code/syntax/code.ts";
import { type Value, valueOf } from "./values.ts";

/** A condition's demand that something has one exact value. */
export interface Pin {
  /** What is compared; a table's key has none. */
  subject?: Code;
  value: Value;
  /** What is compared is the subject's length. */
  ofLength?: boolean;
  /** The condition, as it was written. */
  span: Span;
}

/** The ways to reach some code: any one of them will do, and each needs all of its pins. */
export type Ways = Pin[][];

export const ANY_WAY: Ways = [[]];
const MOST_WAYS = 256;
const MOST_PINS = 16;

export function both(some: Ways, others: Ways): Ways {
  if (some === ANY_WAY || others === ANY_WAY) return some === ANY_WAY ? others : some;
  if (some.length * others.length > MOST_WAYS) return others;
  return some.flatMap((pins) => others.map((more) => [...pins, ...more].slice(-MOST_PINS)));
}

function either(all: Ways[]): Ways {
  return all.every((ways) => ways === ANY_WAY) ? ANY_WAY : all.flat();
}

function equality(left: Code, right: Code, span: Span): Ways {
  if (left.kind === "literal" && left.value === true) return waysTo(right, true, span);
  if (left.kind === "list" && right.kind === "list" && left.parts.length === right.parts.length) {
    return left.parts.map((part, n) => equality(part, right.parts[n]!, span)).reduce(both, ANY_WAY);
  }
  const [subject, value] = valueOf(right) ? [left, valueOf(right)] : [right, valueOf(left)];
  if (!value) return ANY_WAY;
  return [[{ subject, value, ofLength: /^(len|length|size)$/.test(nameOf(subject)), span }]];
}

/** `x in (1, 2)`, `[1, 2].includes(x)` or `text.startsWith("…")`. */
function membership(item: Code, container: Code, span: Span): Ways {
  const items = elementsOf(container)?.map((each) => each.kind === "pair" ? each.parts[0] : each);
  return items?.length ? either(items.map((each) => equality(item, each, span))) : equality(container, item, span);
}

/** What has to be so for a test, with its names resolved, to come out as `wanted`. */
export function waysTo(test: Code, wanted: boolean, span: Span = test): Ways {
  const comparison = comparisonIn(test);
  if (comparison) return comparison.equal === wanted ? equality(...comparison.sides, span) : ANY_WAY;
  if (test.kind === "unary" && test.operator === "!") return waysTo(test.parts[0], !wanted, span);
  if (test.kind === "binary") {
    const { operator, parts } = test;
    if (operator === (wanted ? "in" : "not in")) return membership(...parts, span);
    if (operator !== "&&" && operator !== "||") return ANY_WAY;
    const sides = parts.map((side) => waysTo(side, wanted, span));
    return (operator === "&&") === wanted ? both(sides[0]!, sides[1]!) : either(sides);
  }
  if (test.kind !== "call" || !wanted) return ANY_WAY;
  const args = argumentsOf(test);
  if (test.name === "any") return either(args.map((each) => waysTo(each, true, span)));
  if (!/^(includes|contains|has|starts_?with|ends_?with|Has(Pre|Suf)fix)$/i.test(test.name)) return ANY_WAY;
  const [container, item] = args.length > 1 ? args : [receiverOf(test), args[0]];
  return container && item ? membership(item, container, span) : ANY_WAY;
}
