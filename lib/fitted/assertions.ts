import { comparisonIn } from "./comparisons.ts";
import {
  argumentsOf,
  at,
  type Code,
  type CodeOf,
  directlyWithin,
  nameOf,
  ofKind,
  receiverOf,
  within,
} from "../code/syntax/code.ts";
import { together, type Value, valueOf } from "./values.ts";

/** What an assertion says: that these inputs give this value. */
export interface Asserted {
  /** The functions that it calls with arguments. */
  calls: string[];
  inputs: Value[];
  expected: Value;
  /** It looks at a field or item of the result. */
  partial: boolean;
}

const ASSERTS =
  /equal|eql|(^|_)eq$|^(is|same|strictSame|toBe|toBeCloseTo|closeTo|isCloseTo|be|To|Should|Exactly|InDelta|InEpsilon|ElementsMatch|toMatchObject|toMatchInlineSnapshot|hasValue|hasToString|containsExactly\w*|assert(That|Same|Is|_\w*close)|check\w*|expect\w*|verify\w*|assert)$/i;
const NEGATED = /not|Not|(^|_)ne$|[gG]reater|[lL]ess/;
const SUBJECTS = /^(expect|Expect|Ω|assertThat|assert_that|then|should)$/;

/** What a fluent assertion is about: `x` in `expect(x).to.equal` and `x.should.equal`. Null if negated. */
function subjectOf(chain: Code | undefined): Code | null | undefined {
  if (chain?.kind !== "call" && chain?.kind !== "member") return undefined;
  if (/^not$/i.test(chain.name)) return null;
  const owner = chain.kind === "call" ? receiverOf(chain) : chain.parts[0];
  if (!SUBJECTS.test(chain.name)) return subjectOf(owner);
  return chain.kind === "call" ? argumentsOf(chain)[0] ?? owner : owner;
}

function operandsOf(call: CodeOf<"call">): Code[] {
  const [subject, args] = [subjectOf(receiverOf(call)), argumentsOf(call)];
  if (subject === null) return [];
  if (!subject) return args.map((arg) => arg.kind === "pair" ? arg.parts[1] : arg);
  return [
    subject,
    call.name.startsWith("containsExactly") ? at(call, { kind: "list", parts: args }) : args[0] ?? subject,
  ];
}

/** Whether the code could be an assertion, before its names are resolved. */
export function mayAssert(code: Code): boolean {
  return comparisonIn(code) !== undefined || (code.kind === "call" && ASSERTS.test(code.name));
}

/** The pairs of things that an assertion may be holding equal. Libraries differ on which comes first. */
function heldEqual(code: Code): [Code, Code][] {
  if (code.kind !== "call") {
    const comparison = comparisonIn(code);
    return comparison ? [comparison.sides] : [];
  }
  const operands = NEGATED.test(code.name) ? [] : operandsOf(code);
  if (operands.length === 1) operands.unshift(receiverOf(code) ?? operands[0]!);
  return operands.slice(1, 3).map((operand, n) => [operands[n]!, operand]);
}

function writtenIn(code: Code): Value[] {
  const value = valueOf(code);
  if (value) return [value];
  return code.kind === "list" || code.kind === "pair"
    ? code.parts.slice(Number(code.kind === "pair")).flatMap(writtenIn)
    : [];
}

/** A call's written-out arguments, one by one and all together. */
function inputsOf(call: CodeOf<"call">): Value[] {
  const values = argumentsOf(call).flatMap(writtenIn);
  return values.length > 1 ? [...values, together(values) ?? []].flat() : values;
}

/** `[f(2), f(3)]`, `[f(n) for n in (2, 3)]` and `[2, 3].map(f)` assert each result by itself. */
function oneByOne(actual: Code, { parts }: Value): Asserted[] {
  if (actual.kind === "list") {
    return actual.parts.length === parts.length ? actual.parts.flatMap((item, n) => asserted(item, parts[n]!)) : [];
  }
  const codes = directlyWithin(actual);
  if (actual.kind !== "other" && !codes.some((code) => nameOf(code) === "map")) return [];
  const inputs = codes.map(valueOf).find((value) => value?.parts.length === parts.length)?.parts ?? [];
  const calls = within(actual).map(nameOf).filter(Boolean);
  return inputs.map((input, n) => ({ calls, inputs: [input], expected: parts[n]!, partial: false }));
}

function asserted(actual: Code, expected: Value): Asserted[] {
  const calls = ofKind("call", directlyWithin(actual)).filter((call) => call.parts.length > 1);
  if (calls.length === 0) return [];
  const partial = actual.kind !== "call" || actual.parts.length === 1;
  const whole = { calls: calls.map(nameOf), inputs: calls.flatMap(inputsOf), expected, partial };
  return [whole, ...expected.parts.length > 1 ? oneByOne(actual, expected) : []];
}

/** What an assertion, with its names resolved, says about calls. */
export function assertedBy(code: Code): Asserted[] {
  return heldEqual(code).flatMap((sides) => [sides, sides.toReversed()]).flatMap(([actual, wanted]) => {
    const expected = valueOf(wanted!);
    return expected ? asserted(actual!, expected) : [];
  });
}
