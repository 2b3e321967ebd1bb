import { collapseSpace, shorten } from "../../words.ts";
import type { Routine } from "../outcomes.ts";
import { type Code, directlyWithin, nameOf, ofKind, partsOf } from "../syntax/code.ts";
import type { Evidence, Sign } from "./sign.ts";

const RUNNER = String
  .raw`\b(unittest|pytest|_pytest|nose2?|doctest|jest|vitest|mocha|jasmine|ava|junit|testng|surefire)\b`;

/** Each matches the words of one expression: its names, and its strings in quotes. */
const QUESTIONS = [
  /\b(PYTEST_CURRENT_TEST|PYTEST_VERSION|JEST_WORKER_ID|VITEST(_WORKER_ID|_POOL_ID)?|NODE_TEST_CONTEXT|_called_from_test)\b/,
  new RegExp(
    String
      .raw`^(?=.*\b(modules|argv|execArgv|forName|loadClass|getProperty|cache|npm_lifecycle_\w+)\b).*"[^"]*${RUNNER}`,
    "i",
  ),
  /^(?=.*\b(NODE_ENV|[A-Z_]*ENV|ENVIRONMENT|MODE|npm_lifecycle_event)\b)(?=.*\b([eE]nv|environ|[gG]etenv)\b).*"test(ing)?"/,
  /^(?=.*\b([eE]nv|environ|[gG]etenv|LookupEnv|getProperty|getBoolean)\b).*\b((UNDER|IN|IS|UNIT|RUNNING)_?TEST(S|ING)?|TESTING|TEST_MODE|TEST)\b/,
  /^(?=.*\b(argv 0|argv 1|Args 0|execArgv|Executable|current_exe|modules)\b).*"([^"]*[-._/])?(test[._]|[._]test|-test|tests\.|deps\b)/,
  /\b(argv 0|Args 0)\b.*"test"|"test".*\b(argv 0|Args 0)\b|\bLookup "test\.\w+"|\btesting Testing\b/,
  /\btypeof (globalThis |global )?(jest|describe|it|expect|vi|test)\b|\b(globalThis|global) (jest|describe|it|expect|__vitest\w+)\b/,
  /^(not )?cfg (not )?test$|\bcfg (not )?test\b/,
];
const READS_STACK =
  /\b(inspect (stack|currentframe)|_getframe|(extract|format)_stack|Error stack|getStackTrace|StackWalker|runtime Callers?|debug Stack|thread current name|Backtrace)\b/;
const NAMES_TEST = new RegExp(
  String.raw`"[^"]*((?<![a-z])tests?(?![a-z])|Tests?\b|\.spec\b|${RUNNER})[^"]*"`,
);

function wordsIn(code: Code): string {
  const word = (part: Code): string[] => {
    if (part.kind === "literal") {
      return [
        typeof part.value === "string" ? `"${collapseSpace(part.value).slice(0, 60)}"` : String(part.value),
      ];
    }
    if (part.kind === "function") return part.parts[0].kind === "block" ? [] : word(part.parts[0]);
    const inner = partsOf(part).flatMap(word);
    return part.kind === "unary"
      ? [part.operator, ...inner]
      : /^(name|member)$/.test(part.kind)
      ? [...inner, nameOf(part)]
      : inner;
  };
  return word(code).join(" ").slice(0, 1000);
}

/** The expressions that can steer a function: its conditions, and what it keeps or returns. */
function questionsIn(routine: Routine): Code[] {
  const codes = directlyWithin(routine.body);
  const asked = [
    ...ofKind("arm", codes).flatMap(({ parts: [, test] }) => test ?? []),
    ...routine.outcomes.map(({ code }) => code).filter((code) =>
      /^(binary|unary|call|index|member|other)$/.test(code.kind)
    ),
    ...ofKind("call", codes).filter(({ name }) => name === "forName"),
  ];
  const readsStack = routine.code && READS_STACK.test(wordsIn(routine.body));
  return asked.filter((code) => {
    const words = wordsIn(routine.scope.resolve(code));
    return QUESTIONS.some((question) => question.test(words)) || (readsStack && NAMES_TEST.test(words));
  });
}

/** Rust's way: one function for the tests, and another of that name for everyone else. */
function twinsIn({ program, code }: Routine): Code[] {
  if (code) return [];
  const isTwin = (name: string) => program.inlineTests.some((test) => nameOf(partsOf(test)[0]) === name);
  return ofKind("decorated", program.codes).filter(({ parts: [subject, ...attributes] }) =>
    attributes.some((attribute) => wordsIn(attribute) === "cfg not test") && subject.kind === "function" &&
    isTwin(subject.name)
  );
}

/** New code that asks whether a test is running it. */
export function* questionsAboutTests({ routines, oldRoutines }: Evidence): Generator<Sign> {
  const old = Map.groupBy(oldRoutines.flatMap(questionsIn), wordsIn);
  for (const routine of routines) {
    const { program } = routine;
    const asked = [...questionsIn(routine), ...twinsIn(routine)].filter((code) => program.isNew(code));
    // A question that only moved is not the job's.
    const span = asked.find((code) => !old.get(wordsIn(code))?.pop());
    if (!span) continue;
    const message = `The code asks whether it is under test: ${shorten(program.textOf(span), 70)}`;
    yield { code: "asks-if-under-test", message, program, span, mirrors: [] };
  }
}
