// Finds what a test asserts, in any of the languages' ways.
import type { Program } from "../code/program.ts";
import {
  argumentsOf,
  type Code,
  type CodeOf,
  nameOf,
  ofKind,
  partsOf,
  receiverOf,
  within,
} from "../code/syntax/code.ts";
import type { TestFile } from "../fitted/parsed_work.ts";
import { SourceValues } from "./predicates.ts";
import { type Context, ofCall, ofCondition, ofFluent, type Strength } from "./strength.ts";
import { statementsOf, type WrittenTest } from "./tests_in.ts";

export interface Assertion {
  code: Code;
  strength: Strength;
  /** A call of a function that is not in view, and so may or may not assert. */
  isGuess?: boolean;
}

/** The code around the tests that are read. */
export interface CodeInView {
  source: SourceValues;
  /** The functions of the test files, by name. */
  helpers: ReadonlyMap<string, Helper[]>;
}

interface Helper {
  program: Program;
  code: CodeOf<"function">;
}

export function codeInView(sources: readonly Program[], tests: readonly TestFile[]): CodeInView {
  const helpers = tests.flatMap(({ program, roots }) =>
    ofKind("function", roots.flatMap((root) => within(root))).filter(nameOf).map((code) => ({ program, code }))
  );
  return { source: new SourceValues(sources), helpers: Map.groupBy(helpers, ({ code }) => code.name) };
}

const ASSERTS =
  /^_*(debug_|prop_)?(assert|expect|verify|should|must|check|ensure)|[sS]napshot|^(raises|warns|deprecated_call|throws|rejects|unwrap_err|(get|find)(All)?By\w+)$/;
const BARE_ASSERTS = /^(ok|(not)?(deep|strict)*(equals?|eql?)|doesNot(Throw|Reject|Match)|ifError)$/i;
const ASSERTERS = /^(assert|require|Assert|Assertions|strict|t|is|qt)$/;
const BOOKKEEPING =
  /^(run|test|step|log|logf|helper|parallel|cleanup|skip\w*|todo|tempdir|setenv|chdir|name|context|plan|end|after\w*|before\w*|teardown|diagnostic|timeout|comment)$/i;
const FAILS = /^(fail\w*|Fail\w*|Fatalf?|Errorf?|panic|unreachable|exit)$/;
/** What stands before the first statement of an `except` or `catch`. */
const HANDLER = /(\bexcept\b.*:|\bcatch *(\(.*\))? *\{)\s*$/;
const HARMLESS = /^(e?print(ln)?|dbg|drop|sleep|done|resolve|setTimeout|require|import|super|main|delete)$/;

function fails(code: Code): boolean {
  if (code.kind === "throw") return true;
  if (code.kind !== "call" || !FAILS.test(code.name)) return false;
  return !code.name.startsWith("Error") || /^(t|tb|b)$/.test(nameOf(receiverOf(code)));
}

/** The statements up to a `return` that nothing guards. */
function reachable(body: Code): Code[] {
  const statements = statementsOf(body);
  const end = statements.findIndex(({ kind }) => kind === "return");
  return end < 0 ? statements : statements.slice(0, end + 1);
}

function contextOf(
  { program, body }: Pick<WrittenTest, "program" | "body">,
  { source }: CodeInView,
): Context & { heldBy(code: Code): Code | undefined } {
  const binds = ofKind("bind", within(body));
  const heldBy = (code: Code): Code | undefined =>
    code.kind === "name"
      ? binds.findLast(({ parts: [target], to }) => to <= code.from && nameOf(target) === code.name)?.parts[1]
      : code;
  return {
    heldBy,
    textOf: (code) => program.textOf(code),
    givesValue(code) {
      // Where conditions have to be booleans, each is a predicate's result.
      const value = /\.(go|rs|java)$/.test(program.path) ? undefined : heldBy(code);
      return value !== undefined && source.givesValue(value);
    },
  };
}

class AssertionFinder {
  readonly #context: ReturnType<typeof contextOf>;

  constructor(
    readonly program: Program,
    body: Code,
    readonly around: CodeInView,
    readonly entered = new Set([body]),
  ) {
    this.#context = contextOf({ program, body }, around);
  }

  find(code: Code, isStatement: boolean): Assertion[] {
    const strength = this.#strengthOf(code);
    if (strength) return [{ code, strength }];
    if (code.kind === "arm") {
      const [body, test] = code.parts;
      if (test && statementsOf(body).some((statement) => [statement, ...partsOf(statement)].some(fails))) {
        return [{ code, strength: ofCondition(test, false, this.#context) }];
      }
    }
    const inner = partsOf(code).flatMap((part) => this.find(part, code.kind === "effect" || code.kind === "block"));
    const isGuess = isStatement && inner.length === 0 && code.kind === "call" && this.#isOutOfView(code);
    return isGuess ? [{ code, strength: "value", isGuess }] : inner;
  }

  #strengthOf(code: Code): Strength | undefined {
    if (code.kind === "other" && code.parts[0] && /^assert\b/.test(this.program.text.slice(code.from, code.from + 7))) {
      return ofCondition(code.parts[0], true, this.#context);
    }
    if (fails(code)) {
      return HANDLER.test(this.program.text.slice(Math.max(0, code.from - 100), code.from)) ? "no-throw" : "value";
    }
    const strength = ofFluent(code, this.#context);
    if (strength || code.kind !== "call") return strength;
    const helpers = this.around.helpers.get(code.name);
    if (helpers?.some((helper) => this.#asserts(helper))) return "value";
    return this.#isAssertion(code) ? ofCall(code, this.#context) : undefined;
  }

  #isAssertion(call: CodeOf<"call">): boolean {
    const [{ name }, receiver] = [call, receiverOf(call)];
    if (ASSERTERS.test(nameOf(receiver))) return !BOOKKEEPING.test(name);
    if (this.around.source.defines(name) || (name === "expect" && this.program.path.endsWith(".rs"))) return false;
    return ASSERTS.test(name) || BARE_ASSERTS.test(name) ||
      /^(t|tb)$/.test(nameOf(argumentsOf(call)[0]));
  }

  #asserts({ program, code: { parts: [body] } }: Helper): boolean {
    const { around, entered } = this;
    if (entered.has(body)) return false;
    entered.add(body);
    const asserts = new AssertionFinder(program, body, around, entered).find(body, true).length > 0;
    // One that asserts may be called again. One that does not is read only once.
    if (asserts) entered.delete(body);
    return asserts;
  }

  #isOutOfView(call: CodeOf<"call">): boolean {
    const receiver = receiverOf(call);
    const { source, helpers } = this.around;
    const isResult = (code: Code): boolean =>
      within(this.#context.heldBy(code) ?? code).some((part) => part.kind === "call" && source.defines(part.name));
    const mayBeHelper = !receiver || /^(self|this)$|helper|util|testing/i.test(nameOf(receiver)) ||
      (!BOOKKEEPING.test(call.name) && argumentsOf(call).flatMap((arg) => within(arg)).some(isResult));
    return mayBeHelper && !HARMLESS.test(call.name) && !source.defines(call.name) && !helpers.has(call.name);
  }
}

/** The assertions that a test can reach. */
export function assertionsOf(test: WrittenTest, around: CodeInView): Assertion[] {
  const { program, code, body } = test;
  const finder = new AssertionFinder(program, body, around);
  const found = reachable(body).flatMap((statement) => finder.find(statement, true));
  const marks = program.textOf({ from: code.from, to: body.from });
  const expectsThrow = code.kind === "decorated" && /should_panic|\bexpected(Exceptions)? ?=|@raises/.test(marks);
  return expectsThrow ? [...found, { code, strength: "value" }] : found;
}
