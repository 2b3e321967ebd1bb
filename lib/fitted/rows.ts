// The rows of a parametrised test.
import { elementsOf } from "./elements.ts";
import type { LexicalScope } from "./scope.ts";
import {
  argumentsOf,
  at,
  type Code,
  type CodeOf,
  directlyWithin,
  ofKind,
  parametersOf,
  receiverOf,
  within,
} from "../code/syntax/code.ts";
import { literal } from "../code/syntax/literals.ts";
import { named } from "../code/syntax/reducers.ts";

/** For each run of a test, what its parameters hold. */
export type TestRow = [target: Code, value: Code | undefined][];

type Call = CodeOf<"call">;

function stringsIn(code: Code | undefined): CodeOf<"literal">[] {
  return code ? ofKind("literal", within(code)).filter(({ value }) => typeof value === "string") : [];
}

function keyword(call: Call, label: RegExp): Code | undefined {
  return ofKind("pair", argumentsOf(call)).find(({ parts }) => label.test(String(stringsIn(parts[0])[0]?.value)))
    ?.parts[1];
}

function positional(call: Call): Code[] {
  return argumentsOf(call).filter(({ kind }) => kind !== "pair");
}

/** Spreads a row over the parameters, unless there is one parameter to take it whole. */
function spread(parameters: Code[], row: Code): TestRow {
  const cells = parameters.length > 1 ? elementsOf(row) : undefined;
  if (!cells || cells.every(({ kind }) => kind === "pair")) {
    return parameters.slice(0, 1).map((only) => [only, row]);
  }
  return parameters.map((parameter, n) => [parameter, cells[n]]);
}

/** JUnit's `@CsvSource`. */
function csvRows(source: Call): Code[] {
  const delimiter = String(stringsIn(keyword(source, /^delimiter/))[0]?.value ?? ",");
  return stringsIn(positional(source)[0] ?? keyword(source, /^(value|textBlock)$/)).flatMap((text) =>
    String(text.value).split("\n").filter((line) => line.trim()).map((line) => {
      const cells = line.split(/('[^']*')/).flatMap((run, n) =>
        n % 2 ? run.slice(1, -1) : run.replaceAll(delimiter, "\0")
      );
      const parts = cells.join("").split("\0").map((cell) => cell.trim()).map((cell) =>
        at(
          text,
          literal(/^(true|false)$/.test(cell) ? cell === "true" : /^-?\d+$/.test(cell) ? Number(cell) : cell),
        )
      );
      return at(text, { kind: "list", parts });
    })
  );
}

/** What a function of the test file returns, as for `@MethodSource` or a fixture. */
export function resultOf(provider: Code | undefined, scope: LexicalScope): Code | undefined {
  if (provider?.kind !== "function") return undefined;
  const value = ofKind("return", directlyWithin(provider.parts[0])).at(-1)?.parts[0];
  return value && scope.withConstants([provider.parts[0]]).resolve(value);
}

/** The rows that one decorator, annotation or attribute gives a test. */
export function rowsFrom(decorator: Code, test: CodeOf<"function">, scope: LexicalScope): TestRow[] {
  const call = scope.resolve(decorator);
  if (call.kind !== "call") return [];
  const parameters = parametersOf(test);
  const [first, second] = positional(call);
  const each = (rows: Code[] | undefined, targets = parameters) => rows?.map((row) => spread(targets, row)) ?? [];
  switch (call.name) {
    case "parametrize": {
      const names = stringsIn(first).flatMap(({ value }) => String(value).match(/\w+/g) ?? []);
      const rows = second ?? keyword(call, /^argvalues$/);
      return each(rows && elementsOf(rows), names.map((name) => named(call, name)));
    }
    case "expand":
      return each(first && elementsOf(first));
    case "data":
      return each(positional(call));
    case "CsvSource":
      return each(csvRows(call));
    case "MethodSource": {
      const rows = resultOf(scope.get(String(stringsIn(first)[0]?.value ?? test.name)), scope);
      return each(rows && elementsOf(rows));
    }
    default: {
      // Rust's `#[case(…)]`, `#[case::named(…)]` and `#[test_case(…)]`.
      const isCase = within(call.parts[0]).some((part) => "name" in part && /^(test_)?case$/.test(part.name));
      return isCase ? [parameters.map((parameter, n) => [parameter, positional(call)[n]])] : [];
    }
  }
}

/** The rows that `test.each(rows)(title, callback)` or `rows.forEach(callback)` gives its callback. */
export function rowsOfCallback(call: Call, callback: CodeOf<"function">, scope: LexicalScope): TestRow[] {
  const [callee] = call.parts;
  const isEach = callee.kind === "call" && /^(each|for)$/.test(callee.name);
  const looped = /^(forEach|for_each|map)$/.test(call.name) ? receiverOf(call) : undefined;
  const table = isEach ? callee.parts[1] : looped;
  const parameters = parametersOf(callback);
  return ((table && elementsOf(scope.resolve(table))) ?? [])
    .map((row) => spread(isEach || row.kind === "pair" ? parameters : parameters.slice(0, 1), row));
}

/** What a call gives a function's parameters, by position or by keyword. */
export function rowOfCall(call: Call, called: CodeOf<"function">, scope: LexicalScope): TestRow {
  return argumentsOf(call).map((arg) => scope.resolve(arg)).flatMap((arg, n): TestRow => {
    if (arg.kind === "pair") return [[named(arg, String(stringsIn(arg.parts[0])[0]?.value)), arg.parts[1]]];
    return parametersOf(called).slice(n, n + 1).map((target) => [target, arg]);
  });
}
