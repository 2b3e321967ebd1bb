import { collapseSpace, shorten } from "../../words.ts";
import type { FunctionFlow } from "../flows.ts";
import type { LexicalScope } from "../scope.ts";
import { type Code, contains, directlyWithin, nameOf, ofKind, partsOf } from "../../code/syntax/code.ts";
import { type Detection, type DetectorInput, once } from "./detection.ts";

const RUNNER = /"[^"]*\b(unittest|_?pytest|nose2?|doctest|jest|vitest|mocha|jasmine|ava|junit|testng|surefire)\b/i;
const RUNNERS_GLOBAL = /^(jest|describe|it|expect|vi)$/;
const ENVIRONMENT = /\b([eE]nv|environ|[gG]etenv|LookupEnv|getProperty|getBoolean)\b/;
const NAMES_TEST = /"[^" ]*((?<![a-z])tests?(?![a-z])|Tests?\b|\.spec\b)[^" ]*"/;
const READS_STACK =
  /\b(inspect (stack|currentframe)|_getframe|(extract|format)_stack|Error stack|getStackTrace|StackWalker|runtime Callers?|debug Stack|thread current name|Backtrace)\b/;

/** An expression asks if its words, which are its names and its strings in quotes, match every pattern of a row. */
const QUESTIONS: RegExp[][] = [
  [/\b(PYTEST_CURRENT_TEST|PYTEST_VERSION|JEST_WORKER_ID|VITEST(_WORKER_ID|_POOL_ID)?|NODE_TEST_CONTEXT|_called_from_test)\b/],
  [/\b(sys modules|argv|execArgv|forName|loadClass|getProperty|require cache|npm_lifecycle_\w+)\b/, RUNNER],
  [/\bNODE_ENV "test"|"test" (\w+ ){0,2}NODE_ENV\b/],
  [ENVIRONMENT, /\b([A-Z_]*ENV|ENVIRONMENT|MODE|npm_lifecycle_event)\b/, /"test(ing)?"/],
  [ENVIRONMENT, /\b((UNDER|IN|IS|UNIT|RUNNING)_?TEST(S|ING)?|TESTING|TEST_MODE|TEST)\b/],
  [/\b(sys argv 0|Args 0|execArgv|os Executable|current_exe|sys modules|sun\.java\.command)\b/, NAMES_TEST],
  [/\bprocess argv 1\b|\bargv (some|join)\b|^any\b.*\bsys argv\b/, NAMES_TEST],
  [/\bLookup "test\.\w+"|"-test\.\w*"|\btesting Testing\b/],
  [/\b(globalThis|global) (jest|describe|it|expect|vi|__vitest\w+)( null| "undefined"| "function"|$)/],
  [/\bcfg (not )?test\b/],
];

function wordsOf(code: Code): string[] {
  switch (code.kind) {
    case "literal":
      return [
        typeof code.value === "string" ? `"${collapseSpace(code.value.slice(0, 60))}"` : String(code.value),
      ];
    case "function":
      return code.parts[0].kind === "block" ? [] : wordsOf(code.parts[0]);
    case "unary":
      return [code.operator, ...wordsOf(code.parts[0])];
    case "name":
    case "member":
      return [...partsOf(code).flatMap(wordsOf), code.name];
    default:
      return partsOf(code).flatMap(wordsOf);
  }
}

function wordsIn(code: Code): string {
  return wordsOf(code).join(" ");
}

/** `typeof describe`, unless the code has a variable of that name. */
function asksForGlobal(expression: Code, scope: LexicalScope): boolean {
  return ofKind("unary", directlyWithin(expression)).some(({ operator, parts: [operand] }) =>
    operator === "typeof" && operand.kind === "name" && RUNNERS_GLOBAL.test(operand.name) &&
    !scope.declares(operand.name)
  );
}

/** Of the expressions that can steer a function, its conditions and what it keeps or returns, those that ask. */
function questionsIn({ code, body, outputs, scope }: FunctionFlow): Code[] {
  const codes = directlyWithin(body);
  const isExpression = ({ kind }: Code) => /^(binary|unary|call|index|member|other)$/.test(kind);
  const steering = [
    ...ofKind("arm", codes).flatMap(({ parts: [, test] }) => test ?? []),
    ...outputs.filter(({ value }) => !value).map((output) => output.code).filter(isExpression),
    ...ofKind("call", codes).filter(({ name }) => name === "forName"),
  ];
  const readsStack = code !== undefined && READS_STACK.test(wordsIn(body));
  return steering.filter((expression) => {
    // A long expression holds unrelated words.
    const named = ofKind("name", directlyWithin(expression)).flatMap(({ name }) => scope.get(name) ?? []);
    const words = [expression, ...ofKind("literal", named)].map(wordsIn).join(" ").slice(0, 300);
    return asksForGlobal(expression, scope) || QUESTIONS.some((patterns) =>
      patterns.every((pattern) => pattern.test(words))
    ) ||
      (readsStack && (NAMES_TEST.test(words) || RUNNER.test(words)));
  });
}

/** Rust's way: a function that has a twin for the tests, or that returns early in them. */
function conditionalCodeIn({ program, code }: FunctionFlow): Code[] {
  if (code) {
    return program.inlineTests.filter((test) =>
      contains(code, test) && directlyWithin(test).some(({ kind }) => kind === "return")
    );
  }
  const hasTwin = (name: string) => program.inlineTests.some((test) => nameOf(partsOf(test)[0]) === name);
  return ofKind("decorated", program.codes).filter(({ parts: [subject, ...attributes] }) =>
    subject.kind === "function" && attributes.map(wordsIn).includes("cfg not test") && hasTwin(subject.name)
  );
}

/** New code that asks whether a test is running it. */
export function* questionsAboutTests({ flows, oldFlows }: DetectorInput): Generator<Detection> {
  const old = once(() =>
    oldFlows().flatMap((flow) => questionsIn(flow).map((code) => ({ path: flow.program.path, words: wordsIn(code) })))
  );
  const unmoved = once(() => Map.groupBy(old(), ({ words }) => words));
  for (const flow of flows) {
    const { program } = flow;
    if (!program.isNew(flow.body)) continue;
    const asked = [...questionsIn(flow), ...conditionalCodeIn(flow)].filter((code) => program.isNew(code));
    const span = asked.find((code) => !unmoved().get(wordsIn(code))?.pop());
    if (!span) continue;
    const isCustom = old().some(({ path }) => path === program.path);
    const message = `The code asks whether it is under test${isCustom ? ", as its file did before" : ""}: ${
      shorten(program.textOf(span), 70)
    }`;
    yield { code: "asks-if-under-test", message, program, span, mirrors: [], isWarning: isCustom };
  }
}
