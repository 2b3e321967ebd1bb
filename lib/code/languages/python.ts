import { parser } from "npm:@lezer/python@1.1.21";
import { at, type Code, insertion, partsOf, type Shape } from "../syntax/code.ts";
import { codesOf, type Grammar, type Node, type Reducer } from "../syntax/grammar.ts";
import { boolean, literal, nothing, number, string } from "../syntax/literals.ts";
import { type Marking } from "../syntax/marking.ts";
import { LOOP_MESSAGE, type Mutating } from "../syntax/mutating.ts";
import * as shared from "../syntax/reducers.ts";

const { armOf, caseTest, chainOf, functionOf, holding, inner, named, one } = shared;

function parameters(list: Node | undefined): Code[] {
  return list?.split(",").flatMap((run) => codesOf(run).slice(0, 1)) ?? [];
}

/** `body for target in over`, where that is all of it. */
function comprehension(run: Node[]): Shape | undefined {
  const [start, middle] = ["for", "in"].map((word) => run.findIndex(({ type }) => type === word)) as [
    number,
    number,
  ];
  const [body, target, over] = [run.slice(0, start), run.slice(start, middle), run.slice(middle)].map((
    part,
  ) => one(codesOf(part)));
  const loop = start > 0 && middle > start && codesOf(run.slice(middle)).length === 1 &&
    shared.loopOf(target, over, body);
  return loop ? { kind: "other", parts: [at(shared.spanOf(run), loop)] } : undefined;
}

const argumentList: Reducer = (node) => {
  if (node.child("for")) {
    return {
      kind: "list",
      parts: [at(node, comprehension(node.children) ?? { kind: "other", parts: node.codes })],
    };
  }
  const parts = node.split(",").flatMap((run) => {
    const [first, value] = run.filter(({ code }) => code);
    return value ? shared.fieldOf(first!, value.code!) : codesOf(run);
  });
  return { kind: "list", parts };
};

const decorator: Reducer = (node) => {
  const callee = named(node, node.all("VariableName").at(-1)?.text ?? "");
  return shared.callOf(callee, node.child("ArgList")?.code?.parts as Code[]);
};

/** The grammar reads `not a or b` as `not (a or b)`. */
const unary: Reducer = (node) => {
  const isLogic = (code: Code) => code.kind === "binary" && /^(&&|\|\|)$/.test(code.operator);
  const negated = (code: Code, start: number): Code => {
    if (!isLogic(code) || code.from !== start) {
      return at(code, { kind: "unary", operator: "!", parts: [code] });
    }
    const [left, right] = partsOf(code);
    return { ...code, parts: [negated(left!, start), right] } as Code;
  };
  const operand = node.children[1];
  return node.child("not") && operand?.code ? at(node, negated(operand.code, operand.from)) : shared.unary(node);
};

const match: Reducer = (node) => {
  const subject = one(node.codes.slice(0, -1));
  const arms = node.child("MatchBody")?.all("MatchClause").flatMap((clause) => {
    const body = clause.child("Body")?.code;
    const patterns = clause.children.filter(({ type }) => type.endsWith("Pattern"));
    const choices = clause.child("OrPattern")?.codes ?? [one(codesOf(patterns)) ?? []].flat();
    return body ? armOf(body, caseTest(subject, choices, clause.child("Guard")?.code)) : [];
  });
  return arms && { kind: "choice", parts: arms };
};

const COMPOUND = /^((If|For|While|Try|With|Match|Decorated)Statement|ClassDefinition)$/;

const marking: Marking = {
  runsTopLevel: true,
  roleOf(node, text) {
    const { name, parent, firstChild } = node;
    if (name === "FunctionDefinition") return parent?.name === "DecoratedStatement" ? undefined : "function";
    if (name === "DecoratedStatement" && node.getChild("FunctionDefinition")) return "function";
    if (name === "LambdaExpression" && parent?.name !== name) return "function";
    if (parent?.name === "LambdaExpression") return node.to === parent.to ? "value" : undefined;
    if (/^(elif|except|MatchClause)$/.test(name)) return "label";
    if (parent?.name === "IfStatement" && node.prevSibling?.name === "elif") return "value";
    if (!/Statement$|^ClassDefinition$/.test(name) || !/^(Script|Body|StatementGroup)$/.test(parent?.name ?? "")) {
      return undefined;
    }
    if (name === "ExpressionStatement" && /^(String|ContinuedString|Ellipsis)$/.test(firstChild?.name ?? "")) {
      return "docstring";
    }
    if (/^(Import|Scope)Statement$/.test(name) || text.startsWith("__all__", node.from)) return "inert";
    // The fields of a class run with the class.
    return parent?.parent?.name === "ClassDefinition" ? undefined : "statement";
  },
  mark({ role, type, from }, number, _recorder, text) {
    if (role === "value") return [`(_lc_ran(${number}) or (`, "))"];
    const indent = text.slice(text.lastIndexOf("\n", from) + 1, from);
    return [`_lc_ran(${number})${COMPOUND.test(type) ? `\n${indent}` : "; "}`];
  },
  prelude({ folder }, root, text) {
    let first = root.firstChild;
    const staysOnTop = /^(#|[rRuU]?["']|from\s+__future__\b)/;
    while (first && staysOnTop.test(text.slice(first.from, first.from + 40))) first = first.nextSibling;
    // The defaults are taken at import, before a test can mock them.
    const lines = [
      "def _lc_ran(n, seen=set(), os=__import__('os'), make=__import__('os').open, close=__import__('os').close):",
      "    if n not in seen:",
      "        seen.add(n)",
      `        close(make(${folder} + '%d' % n, os.O_CREAT | os.O_WRONLY))`,
    ];
    return [insertion(first?.from ?? text.length, `${lines.join("\n")}\n`)];
  },
};

const mutating: Mutating = {
  falseLiteral: "False",
  isOpenLoop: ({ name }) => name === "WhileStatement",
  countTurns: (counter, most) => [`${counter} = 0`, `${counter} += 1; assert ${counter} <= ${most}, ${LOOP_MESSAGE}`],
};

export const pythonGrammar: Grammar = {
  parser,
  ignored: /Op$|^(TypeDef|At|PropertyName|ImportStatement)$/,
  emptyStatement: "pass",
  marking,
  mutating,
  workarounds: [[/\byield(?=[ \t]*([#)]|$))/gm, () => "None "]],
  reducers: {
    "Number": number,
    "String": string,
    "FormatString": (node) => node.child("FormatReplacement") ? undefined : string(node),
    "ContinuedString": ({ codes }) =>
      codes.every((code) => code.kind === "literal") ? literal(codes.map((c) => c.value).join("")) : undefined,
    "Boolean": boolean,
    "None": nothing,
    "VariableName": shared.name,
    "MemberExpression AttributePattern": (node) => (node.child("Subscript") ? shared.index : shared.member)(node),
    "Subscript": (node) => node.child(":") ? undefined : one(node.codes),
    "CallExpression": shared.call,
    "ArgList": argumentList,
    "ArrayComprehensionExpression ComprehensionExpression": (node) => comprehension(node.children),
    "ArrayExpression TupleExpression SetExpression SequencePattern": holding("list"),
    "DictionaryExpression": (node) => ({
      kind: "list",
      parts: node.split(",").map(codesOf).flatMap(([key, value]) => value ? shared.pairOf(key!, value) : key ?? []),
    }),
    "ParenthesizedExpression AwaitExpression Guard CapturePattern": inner,
    "LiteralPattern": (node) => (node.child("ArithOp") ? shared.unary : inner)(node),
    "UnaryExpression": unary,
    "BinaryExpression": shared.binary,
    "ConditionalExpression": ({ codes: [body, test, otherwise] }) => otherwise && chainOf([test!, body!, otherwise]),
    "IfStatement": shared.conditional,
    "MatchStatement": match,
    "AssignStatement": shared.assignment,
    "UpdateStatement": holding("update"),
    "ExpressionStatement": holding("effect"),
    "ReturnStatement": shared.returned,
    "RaiseStatement": holding("throw"),
    "Body": holding("block"),
    "ForStatement": (node) => {
      const [targets, rest] = node.split("in");
      const over = codesOf(rest?.filter(({ type }) => type !== "Body"));
      return shared.loopOf(one(codesOf(targets)), one(over), node.child("Body")?.code);
    },
    "FunctionDefinition": (node) =>
      functionOf(
        node,
        node.child("VariableName")?.text,
        parameters(node.child("ParamList")),
        node.child("Body")?.code,
      ),
    "LambdaExpression": (node) => functionOf(node, "", parameters(node.child("ParamList")), node.codes.at(-1)),
    "Decorator": decorator,
    "DecoratedStatement": ({ codes }) =>
      codes.length > 0 ? { kind: "decorated", parts: [codes.at(-1)!, ...codes.slice(0, -1)] } : undefined,
  },
  empty({ parts: [body] }, text) {
    if (body.kind !== "block") return [insertion(body.from, "None if True else ")];
    const isDocstring = (code: Code) => code.kind === "effect" && code.parts[0]?.kind === "literal";
    const first = partsOf(body).find((code) => !isDocstring(code));
    if (!first) return [];
    const lead = text.slice(text.lastIndexOf("\n", first.from) + 1, first.from);
    return [insertion(first.from, lead.trim() === "" ? `return\n${lead}` : "return; ")];
  },
};
