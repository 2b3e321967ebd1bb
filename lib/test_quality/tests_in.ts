// This folder reads tests as text, to find those that the work removed and those that assert too little.
// This file finds the tests of a file by the conventions of its language's runners.
import { extname } from "node:path";
import type { Program } from "../code/program.ts";
import { argumentsOf, type Code, directlyWithin, nameOf, ofKind, partsOf, within } from "../code/syntax/code.ts";

/** One test as it is written. Its subtests and rows of cases are part of it. */
export interface WrittenTest {
  program: Program;
  name: string;
  /** The classes or suites around it, outermost first. */
  parents: string[];
  /** All of it, with its decorators. */
  code: Code;
  body: Code;
  skipped?: Skip;
}

type Skip = "always" | "sometimes";

interface Around {
  parents: string[];
  skipped?: Skip;
}

const TEST_ATTRIBUTE = /^(\w*Test|TestFactory|TestTemplate|\w*test|test_case|quickcheck)$/;
const SCRIPT_TEST = /^(Deno\.|QUnit\.|t\.|tap\.)?[xf]?(it|test|specify)\b(?!\.(describe|step|before|after|extend|use))/;
const SCRIPT_SUITE = /^(test\.)?[xf]?(describe|suite|context)\b/;
const ALWAYS_SKIPS =
  /@(\w+\.)*(skip|expectedFailure|Disabled|Ignore)\b|\bmark\.(skip\b|xfail\b(?!\((?!reason|strict)))|skip_?if\((True|1)\b|skipUnless\((False|0)\b|#\[ignore\b|\benabled ?= ?false/i;
const MAY_SKIP = /skip_?(if|unless)|\bxfail\b|@(Disabled|Enabled)\w+|cfg_attr\(.*\bignore\b/i;
const SKIPPING_CALL = /^(skip|skipTest|SkipTest|xfail|todo|Skip|Skipf|SkipNow)$/;
const RUNNER_OBJECT = /^(t|tb|self|this|ctx|context|pytest|unittest|test)$/;

function skipByMarks(marks: string): Skip | undefined {
  return ALWAYS_SKIPS.test(marks) ? "always" : MAY_SKIP.test(marks) ? "sometimes" : undefined;
}

function surest(...skips: (Skip | undefined)[]): Skip | undefined {
  return skips.includes("always") ? "always" : skips.find(Boolean);
}

/** Go wraps the statements of a body in a second block. */
export function statementsOf(body: Code): Code[] {
  return body.kind === "block" ? body.parts.flatMap(statementsOf) : [body];
}

function skipByCall(body: Code): Skip | undefined {
  const skips = (code: Code | undefined): boolean =>
    code?.kind === "call" && SKIPPING_CALL.test(code.name) &&
    (code.parts[0].kind === "name" || RUNNER_OBJECT.test(nameOf(partsOf(code.parts[0])[0])));
  if (statementsOf(body).some((statement) => skips(partsOf(statement)[0]))) return "always";
  return directlyWithin(body).some((code) => skips(code) || /^assum(e[A-Z]|ing)/.test(nameOf(code)))
    ? "sometimes"
    : undefined;
}

function skipOfFile({ text }: Program): Skip | undefined {
  if (/^\/\/go:build (ignore|never)\b|^#!\[cfg\(any\(\)\)\]/m.test(text)) return "always";
  return skipByMarks(/^pytestmark\b.*/m.exec(text)?.[0] ?? "");
}

/** Tests that are functions, as in Python, Go, Rust and Java. */
function declaredTests(program: Program, code: Code, around: Around): WrittenTest[] {
  const [subject = code, ...marks] = code.kind === "decorated" ? code.parts : [];
  if (subject.kind === "function") {
    const { name, parts: [body] } = subject;
    const isTest = program.path.endsWith(".go")
      ? /^Test(?!Main$)/.test(name)
      : marks.some((mark) => TEST_ATTRIBUTE.test(nameOf(mark))) ||
        (name.startsWith("test") && !program.path.endsWith(".rs") && !marks.some((mark) => nameOf(mark) === "fixture"));
    const byMarks = skipByMarks(program.textOf({ from: code.from, to: body.from }));
    const skipped = surest(around.skipped, byMarks, skipByCall(body));
    return isTest ? [{ program, name, parents: around.parents, code, body, skipped }] : [];
  }
  const [first] = partsOf(subject);
  const lead = first?.kind === "name" ? program.textOf({ from: code.from, to: first.from }) : "";
  const inside = /\b(class|mod)\s+$/.test(lead.slice(-20))
    ? { parents: [...around.parents, nameOf(first)], skipped: surest(around.skipped, skipByMarks(lead)) }
    : around;
  return partsOf(subject).flatMap((part) => declaredTests(program, part, inside));
}

/** Tests that are calls, as in JavaScript. With `focused`, some test of the file is marked `only`. */
function calledTests(program: Program, code: Code, around: Around, focused: boolean): WrittenTest[] {
  const callee = code.kind === "call" ? program.textOf(code.parts[0]).replace(/[(`].*/s, "") : "";
  const isTest = SCRIPT_TEST.test(callee);
  if (code.kind !== "call" || !(isTest || SCRIPT_SUITE.test(callee))) {
    return partsOf(code).flatMap((part) => calledTests(program, part, around, focused));
  }
  const args = argumentsOf(code);
  const fields = args.flatMap((arg) => arg.kind === "list" ? arg.parts : []);
  const option = (names: RegExp): Code | undefined =>
    ofKind("pair", fields).find(({ parts: [key] }) => names.test(program.textOf(key)))?.parts[1];
  const [callback] = ofKind("function", [...args, ...fields, option(/^fn$/) ?? code]);
  const title = option(/^name$/) ?? args[0];
  if (!title || (!callback && args.length < 2)) return [];
  const name = title.kind === "literal" ? String(title.value) : nameOf(title) || program.textOf(title);
  const body = callback?.parts[0] ?? args.at(-1)!;
  const switchedOff = option(/^(skip|ignore|todo)$/);
  const skipped = surest(
    around.skipped,
    /^x|\.(skip|todo|ignore|fixme|failing|fails)\b/.test(callee) ? "always" : undefined,
    /\.(skipIf|runIf)\b/.test(callee) ? "sometimes" : undefined,
    switchedOff && (switchedOff.kind !== "literal" ? "sometimes" : switchedOff.value ? "always" : undefined),
    skipByCall(body),
  );
  const isLeftOut = focused && !/^f|\.only\b/.test(callee);
  return isTest
    ? [{ program, name, parents: around.parents, code, body, skipped: isLeftOut ? "always" : skipped }]
    : calledTests(program, body, { parents: [...around.parents, name], skipped }, isLeftOut);
}

/** The tests in `roots`, which are parts of one file. */
export function testsIn(program: Program, roots: readonly Code[]): WrittenTest[] {
  const around = { parents: [], skipped: skipOfFile(program) };
  if (/^\.(pyw?|go|rs|java)$/.test(extname(program.path))) {
    return roots.flatMap((root) => declaredTests(program, root, around));
  }
  const focused = ofKind("call", roots.flatMap((root) => within(root)))
    .some(({ parts }) =>
      parts.length > 2 && /^(fit|fdescribe|(it|test|describe)\.only)$/.test(program.textOf(parts[0]))
    );
  return roots.flatMap((root) => calledTests(program, root, around, focused));
}
