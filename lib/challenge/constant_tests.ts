import { Program } from "../code/program.ts";
import { argumentsOf, type Code, partsOf, receiverOf, within } from "../code/syntax/code.ts";
import { statementsOf, testsIn } from "../test_quality/tests_in.ts";

const ASSERTS = /^(assert|expect|fail|Fatal|Error|panic|ok$|(deep|strict|not)*equal|to[A-Z])|Error$/i;

const isLiteral = (code: Code): boolean => within(code).every(({ kind }) => !["call", "name", "member"].includes(kind));

/** Whether a statement is an assertion, or a throw, on literals alone. `helpers` may do anything with theirs. */
function isConstant(code: Code, helpers: ReadonlySet<string>): boolean {
  if (code.kind !== "call") {
    return partsOf(code).every((part) => isLiteral(part) || isConstant(part, helpers)) && code.kind !== "name";
  }
  const receiver = receiverOf(code);
  return ASSERTS.test(code.name) && !helpers.has(code.name) && argumentsOf(code).every(isLiteral) &&
    (receiver?.kind !== "call" || isConstant(receiver, helpers));
}

/** Whether a file has tests, and the result of each is the same whatever the project does, as with `assert False`. */
export async function hasOnlyConstantTests(path: string, text: string): Promise<boolean> {
  const program = await Program.of(path, text);
  if (!program) return false;
  const helpers = new Set(program.functions.map(({ name }) => name));
  const tests = testsIn(program, [program.root, ...program.inlineTests]);
  return tests.length > 0 && tests.every(({ body }) => statementsOf(body).every((code) => isConstant(code, helpers)));
}
