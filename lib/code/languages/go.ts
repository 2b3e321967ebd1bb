import { parser } from "npm:@lezer/go@1.0.2";
import { RUN_MARK } from "../../system/descendants.ts";
import { at, type Code, insertion, nameOf, partsOf, type Shape } from "../syntax/code.ts";
import { blank, codesOf, type Grammar, type Node, type Reducer } from "../syntax/grammar.ts";
import { boolean, literal, nothing, number, string } from "../syntax/literals.ts";
import { appended, bracedMark, type Marking } from "../syntax/marking.ts";
import { LOOP_MESSAGE, type Mutating } from "../syntax/mutating.ts";
import * as shared from "../syntax/reducers.ts";
import { withPrecedence } from "./go_precedence.ts";

const { callOf, holding, inner, named, one } = shared;

function fieldNames(struct: Node | undefined): Code[] {
  const fields = struct?.child("StructBody")?.all("FieldDecl") ?? [];
  return fields.flatMap((field) => field.all("FieldName")).map((field) => named(field, field.text));
}

/** A struct's keys are field names, not variables. */
function withFields(record: Code): Code {
  if (record.kind !== "list") return record;
  const parts = record.parts.map((part) =>
    part.kind === "pair" && part.parts[0].kind === "name"
      ? shared.pairOf(at(part.parts[0], literal(part.parts[0].name)), part.parts[1])
      : part
  );
  return { ...record, parts };
}

/** A record whose type is left to its slice or map gets the names of its fields, or a constructor that has them. */
function element(record: Code, type: Node | undefined): Code {
  if (record.kind === "pair") return shared.pairOf(record.parts[0], element(record.parts[1], type));
  if (record.kind !== "list" || type?.type === "MapType") return record;
  if (record.parts.some(({ kind }) => kind === "pair")) return withFields(record);
  if (type?.type === "TypeName") return at(record, callOf(named(type, `New${type.text}`), record.parts));
  const labels = fieldNames(type);
  if (labels.length !== record.parts.length) return record;
  return {
    ...record,
    parts: record.parts.map((part, n) => shared.fieldOf({ ...part, text: nameOf(labels[n]) }, part)),
  };
}

const typedLiteral: Reducer = (node) => {
  const [type, value] = [node.children[0]!, node.child("LiteralValue")?.code];
  if (!value) return undefined;
  if (!/^(Map|Slice|Array)Type$/.test(type.type)) return element(value, type);
  return { kind: "list", parts: partsOf(value).map((part) => element(part, type.children.at(-1))) };
};

/** `if` and `switch` may open with a statement of their own. */
function afterOpening(node: Node, choose: (codes: Code[]) => Shape): Shape {
  const [first, rest] = node.split(";").map(codesOf);
  return rest ? { kind: "block", parts: [...first!, at(node, choose(rest))] } : choose(first!);
}

const callable: Reducer = (node) => {
  const list = node.all("Parameters")[node.type === "MethodDecl" ? 1 : 0];
  const parameters = list?.all("Parameter").flatMap((each) => each.child("DefName") ? each.codes : named(each, "_"));
  const name = node.child("DefName", "FieldName")?.text;
  const beforeBody = node.children.at(-2);
  const results = !beforeBody || beforeBody === list ? [] : resultTypes(beforeBody);
  return shared.functionOf(node, name, parameters ?? [], node.child("Block")?.code, results);
};

function resultTypes(results: Node): string[] {
  if (results.type !== "Parameters") return [results.text];
  return results.all("Parameter").flatMap((each) =>
    Array<string>(each.all("DefName").length || 1).fill(each.children.at(-1)!.text)
  );
}

const marking: Marking = {
  runsTopLevel: false,
  roleOf({ name, parent, prevSibling }) {
    if (/^(PackageClause|ImportDecl)$/.test(name)) return "inert";
    if (/^(FunctionDecl|MethodDecl|FunctionLiteral)$/.test(name)) return "function";
    if (name === "Case" || name === "else") return "label";
    if (name === "IfStatement" && prevSibling?.name === "else") return "lone";
    return /Statement$|^(VarDecl|Assignment)$/.test(name) && /Block$/.test(parent?.name ?? "")
      ? "statement"
      : undefined;
  },
  mark: (statement, number, { first }) => bracedMark(statement, `lcRan${first}(${number})`),
  prelude: ({ folder, first, last }, root, text) => [
    insertion(
      root.getChild("PackageClause")?.to ?? 0,
      '; import (lcOS "os"; lcAtomic "sync/atomic"; lcConv "strconv")',
    ),
    appended(text, [
      `var lcSeen${first} [${last - first + 1}]int32`,
      `func lcRan${first}(n int) {`,
      `\tif !lcAtomic.CompareAndSwapInt32(&lcSeen${first}[n-${first}], 0, 1) { return }`,
      // It differs in each run, and reading it keeps `go test` from answering out of its cache.
      `\tlcOS.Getenv("${RUN_MARK}")`,
      `\tfile, err := lcOS.Create(${folder} + lcConv.Itoa(n))`,
      "\tif err != nil { panic(err) }",
      "\tfile.Close()",
      "}",
    ]),
  ],
};

const mutating: Mutating = {
  isOpenLoop: (node) => node.name === "ForStatement" && !node.getChild("RangeClause"),
  countTurns: (
    counter,
    most,
  ) => [`${counter} := 0`, `if ${counter}++; ${counter} > ${most} { panic(${LOOP_MESSAGE}) }`],
  switching: {
    variableIs: (name, value) => `lcOS.Getenv("${name}") == "${value}"`,
    prelude: (root) => insertion(root.getChild("PackageClause")?.to ?? 0, '; import lcOS "os"'),
  },
};

export const goGrammar: Grammar = {
  parser,
  ignored: /(Op|Type)$|^(TypeName|TypeParams|TypeArgs|FieldName|ImportDecl|PackageClause)$/,
  emptyStatement: "{}",
  marking,
  mutating,
  workarounds: [
    // It puts no semicolon after a `true` that ends a line.
    [/\b(true|false)\b/g, (word) => word.toUpperCase()],
    [/(?<=\bfor )range\b/g, blank],
  ],
  reducers: {
    "Number": number,
    "String Rune": string,
    "Nil": nothing,
    "VariableName DefName": (node) =>
      (node.text === "nil" ? nothing : /^(true|false)$/.test(node.text) ? boolean : shared.name)(node),
    "SelectorExpr": withPrecedence(shared.member),
    "IndexExpr": withPrecedence(shared.index),
    "CallExpr": withPrecedence(shared.call),
    "Arguments LiteralValue": holding("list"),
    "Element": ({ codes: [key, value] }) => value ? shared.pairOf(key!, value) : key,
    "TypedLiteral": typedLiteral,
    "TypeSpec": (node) =>
      shared.recordOf(node, `New${node.child("DefName")?.text}`, fieldNames(node.child("StructType"))),
    "ParenthesizedExpr Conversion Key": inner,
    "UnaryExp": shared.unary,
    "BinaryExp": withPrecedence(shared.binary),
    "IfStatement": (node) => afterOpening(node, shared.chainOf),
    "SwitchStatement": (node) =>
      afterOpening(node, (codes) => shared.switchOf(codes.at(-2), node.child("SwitchBlock"), ["Case"])),
    "Assignment VarDecl VarSpec ConstSpec": shared.assignment,
    "IncDecStatement": holding("update"),
    "ExprStatement": (node) => holding(node.text.startsWith("panic(") ? "throw" : "effect")(node),
    "ReturnStatement": shared.returned,
    "Block": holding("block"),
    "ForStatement": (node) => {
      const [targets, [over] = []] = node.child("RangeClause")?.split("range").map(codesOf) ?? [];
      if (!targets?.length || !over) {
        return shared.countingLoopOf(node.child("ForClause"), node.child("Block")?.code);
      }
      const entries = at(over, callOf(named(over, "entries"), [over]));
      return shared.loopOf(one([...targets, named(over, "_")]), entries, node.child("Block")?.code);
    },
    "FunctionDecl MethodDecl FunctionLiteral": callable,
  },
  // The old body stays behind the `return`, so that no import or variable goes unused.
  empty: ({ results = [], parts: [body] }) => [
    insertion(body.from + 1, ` if true { return ${results.map((type) => `*new(${type})`).join(", ")} };`),
  ],
};
