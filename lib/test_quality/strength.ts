// How much one assertion says. Whatever is not understood counts as saying enough.
import { argumentsOf, type Code, type CodeOf, nameOf, partsOf, receiverOf } from "../code/syntax/code.ts";

/** `value` is an assertion that a wrong result can fail. */
export type Strength = "value" | "truth" | "type" | "no-throw";

/** What is needed to judge the assertions of one test. */
export interface Context {
  textOf(code: Code): string;
  /** Whether the code is known to give more than a yes or a no. */
  givesValue(code: Code): boolean;
}

/** The matchers that say little, in lower case and without `assert`, `to`, `be` and `is`. */
const MATCHERS: [RegExp, Strength][] = [
  [/^(not(none|null|nil|undefined|empty|blank|zero)|defined|exists?|present|some)$/, "truth"],
  [/^(instance(of)?|type(of)?|an?|array|string|number|object|function|boolean|hasattr|callable|implements)$/, "type"],
  [/^(doesnot(throw|reject)\w*|not(throws?|panics|raises?)\w*|noerr(or)?|iferror|error(is)?nil)$/, "no-throw"],
];
const TRUTH = /^(|ok|true|truthy|that)$/;
const FALSITY = /^(false|falsy|not(ok|true|truthy))$/;
const OPERATORS: [RegExp, string][] = [
  [/^(not(deep|strict)*(equals?|same|eql?)?|ne)$/, "!="],
  [/^((deep|strict)*(equals?(to)?|same|eql?))$/, "=="],
  [/^(greater(than)?|above|gt)$/, ">"],
  [/^(greater(than)?(or)?equal(to)?|least|gte)$/, ">="],
];
const OPPOSITE: Record<string, string> = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };
const MIRRORED: Record<string, string> = { "<": ">", ">": "<", "<=": ">=", ">=": "<=" };
const SUBJECTS = /^(expect|Expect|assertThat|assert_that|should)$/;

const isError = (code: Code): boolean => /^(err|error)\d?$|[a-z]Err$/.test(nameOf(code));
const isLength = (code: Code): boolean => /^(len|length|size)$/.test(nameOf(code));

function isType(code: Code): boolean {
  return (code.kind === "unary" && code.operator === "typeof") ||
    (code.kind === "call" && /^(type|TypeOf|getClass)$/.test(code.name));
}

function isNothing(code: Code): boolean {
  return code.kind === "literal" ? code.value === null || code.value === "" : code.kind === "list" && !code.parts[0];
}

function ofComparison(operator: string, left: Code, right: Code, context: Context): Strength {
  if (left.kind === "literal" && right.kind !== "literal") {
    return ofComparison(MIRRORED[operator] ?? operator, right, left, context);
  }
  if (isType(left) || isType(right)) return "type";
  if (right.kind === "literal" && typeof right.value === "boolean" && operator === "==") {
    return ofCondition(left, right.value, context) === "type" ? "type" : "value";
  }
  if (isNothing(right) && isError(left)) return operator === "==" ? "no-throw" : "value";
  if (isNothing(right)) return operator === "!=" ? "truth" : "value";
  const bound = right.kind === "literal" && isLength(left) ? `${operator} ${right.value}` : "";
  return /^(!= 0|> 0|>= [01])$/.test(bound) ? "truth" : "value";
}

/** The strength of asserting that a condition comes out as `wanted`. */
export function ofCondition(code: Code, wanted: boolean, context: Context): Strength {
  if (code.kind === "unary" && code.operator === "!") return ofCondition(code.parts[0], !wanted, context);
  if (code.kind === "literal") return Boolean(code.value) === wanted ? "no-throw" : "value";
  if (code.kind === "binary") {
    const { operator, parts } = code;
    if (operator === "instanceof") return "type";
    if (operator in OPPOSITE) return ofComparison(wanted ? operator : OPPOSITE[operator]!, ...parts, context);
    const sides = /^(&&|\|\|)$/.test(operator) ? parts.map((side) => ofCondition(side, wanted, context)) : [];
    return sides.includes("value") ? "value" : sides[0] ?? "value";
  }
  const name = nameOf(code);
  if (!wanted) {
    if (isError(code) || name === "is_err") return "no-throw";
    return /^(is_?empty|isBlank|is_none)$/i.test(name) ? "truth" : "value";
  }
  if (/^(isinstance|isArray|callable|hasattr)$/.test(name)) return "type";
  if (code.kind === "other" && /\binstanceof\b/.test(context.textOf(code))) return "type";
  if (name === "is_ok") return "no-throw";
  return isLength(code) || /^(is_some|isPresent)$/.test(name) || context.givesValue(code) ? "truth" : "value";
}

/** `expect(x).not.to.be.null` as its subject and the words after it. Undefined for any other code. */
function fluent(code: Code): { subject: Code; words: string[] } | undefined {
  if (code.kind !== "call" && code.kind !== "member") return undefined;
  const owner = code.kind === "call" ? receiverOf(code) : code.parts[0];
  if (SUBJECTS.test(code.name)) {
    const subject = code.kind === "member"
      ? owner
      : owner && nameOf(owner) !== "Assertions"
      ? undefined
      : code.parts[1];
    return subject && { subject, words: [] };
  }
  const before = owner && fluent(owner);
  return before && { ...before, words: [...before.words, code.name] };
}

function ofMatcher(words: string[], [first, second]: Code[], context: Context): Strength {
  const parts = words.flatMap((word) => word.split(/_|(?<=[a-z])(?=[A-Z])/)).map((part) => part.toLowerCase());
  const matcher = parts.filter((part) => !/^(assert|debug|to|be|is|at|resolves|have|and)$/.test(part)).join("");
  if (!first) return "value";
  // `toBe(1)` and `is(a, 1)` are nothing but filler.
  const compares = matcher === "" && second && !/^(debug_)?assert_?$/.test(words.at(-1)!);
  const operator = compares ? "==" : OPERATORS.find(([names]) => names.test(matcher))?.[1];
  if (operator) return second ? ofComparison(operator, first, second, context) : "value";
  if (TRUTH.test(matcher)) return matcher === "that" && second ? "value" : ofCondition(first, true, context);
  if (FALSITY.test(matcher)) return ofCondition(first, false, context);
  if (isError(first)) {
    return /^(nil|null|none|undefined|no(t)?(err(or)?|exist)|iferror)$/.test(matcher) ? "no-throw" : "value";
  }
  return MATCHERS.find(([names]) => names.test(matcher))?.[1] ?? "value";
}

/** The strength of a fluent assertion. Undefined for any other code. */
export function ofFluent(code: Code, context: Context): Strength | undefined {
  const chain = fluent(code);
  if (!chain?.words.length) return undefined;
  const args = code.kind === "call" ? argumentsOf(code) : [];
  const last = ofMatcher(chain.words, [chain.subject, ...args], context);
  // AssertJ chains whole assertions: `isNotNull().isInstanceOf(Row.class)`.
  const earlier = code.kind === "call" ? receiverOf(code) : undefined;
  if (last !== "value" || earlier?.kind !== "call" || chain.words.length < 2) return last;
  return ofFluent(earlier, context) === "value" ? last : ofMatcher([nameOf(code)], [chain.subject, ...args], context);
}

/** The strength of a call such as `assertEqual(a, b)` or `assert.NotNil(t, a)`. */
export function ofCall(call: CodeOf<"call">, context: Context): Strength {
  const operands = argumentsOf(call).filter((arg, n) => n > 0 || nameOf(arg) !== "t" || partsOf(call).length === 2);
  // JUnit 4 takes its message first.
  const [first, second] = operands;
  const hasMessage = /^assert(True|False|NotNull)$/.test(call.name) && second && first?.kind === "literal";
  return ofMatcher([call.name], hasMessage ? operands.slice(1) : operands, context);
}
