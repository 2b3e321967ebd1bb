import { comparisonIn } from "./comparisons.ts";
import { argumentsOf, at, type Code, type CodeOf, nameOf, partsOf, receiverOf } from "./syntax/code.ts";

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
export function heldEqual(code: Code): [Code, Code][] {
  if (code.kind !== "call") {
    return [comparisonIn(code)?.sides ?? []].filter((sides) => sides.length === 2) as [Code, Code][];
  }
  if (NEGATED.test(nameOf(code))) return [];
  const operands = operandsOf(code);
  if (operands.length === 1) return [[partsOf(code.parts[0])[0] ?? operands[0]!, operands[0]!]];
  return operands.slice(1, 3).map((operand, n) => [operands[n]!, operand]);
}
