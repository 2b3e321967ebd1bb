import { parser } from "npm:@lezer/rust@1.0.3";
import { at, type Code, insertion, nameOf, ofKind, partsOf, within } from "../syntax/code.ts";
import { codesOf, type Grammar, type Node, parse, type Reducer } from "../syntax/grammar.ts";
import { boolean, literal, number, string } from "../syntax/literals.ts";
import { bracedMark, type Marking } from "../syntax/marking.ts";
import { LOOP_MESSAGE, type Mutating } from "../syntax/mutating.ts";
import * as shared from "../syntax/reducers.ts";

const { callOf, caseTest, holding, inner } = shared;

const HAS_DEFAULT =
  /^([iu](\d+|size)|f32|f64|bool|char|String|&('\w+ )?(str|\[.*\])|\(\)|(Option|Vec|VecDeque|(Hash|BTree)(Map|Set))<.*>)$/s;

/** `name = value` labels an argument, and assigns nothing. */
function asArgument(code: Code): Code {
  return code.kind === "bind" ? shared.fieldOf({ ...code.parts[0], text: nameOf(code.parts[0]) }, code.parts[1]) : code;
}

/** The grammar leaves a macro's arguments as tokens, so they are parsed again as the items of an array. */
function macroArguments(tokens: Node | undefined): Code[] | undefined {
  if (!tokens) return [];
  const opening = "const A:A=[";
  const inside = tokens.text.slice(1, -1);
  for (const items of new Set([inside, inside.replaceAll("=>", ", ")])) {
    const { root, errors } = parse(rustGrammar, `${opening}${items}\n];`, tokens.from + 1 - opening.length);
    const array = ofKind("bind", partsOf(root))[0]?.parts[1];
    if (errors.length === 0 && array) return partsOf(array).map(asArgument);
  }
}

const macro: Reducer = (node) => {
  const [callee] = node.codes;
  const args = macroArguments(node.child("ParenthesizedTokens", "BracketedTokens", "BracedTokens"));
  if (!callee || !args) return undefined;
  if (/^(panic|todo|unimplemented|unreachable|bail)!/.test(node.text)) return { kind: "throw", parts: args };
  if (!node.text.startsWith("matches!") || args.length !== 2) return callOf(callee, args);
  const alternatives = within(args[1]!).some((code) => code.kind === "binary")
    ? ofKind("literal", within(args[1]!))
    : [args[1]!];
  return caseTest(args[0], alternatives);
};

function alternativesOf(pattern: Node | undefined): Code[] {
  return pattern?.type === "OrPattern" ? pattern.children.flatMap(alternativesOf) : codesOf(pattern && [pattern]);
}

const match: Reducer = (node) => {
  const arms = node.child("MatchBlock")?.all("MatchArm").flatMap((arm) => {
    const body = arm.codes.at(-1);
    const pattern = arm.children.find(({ type }) => type !== "Attribute");
    const test = caseTest(node.codes[0], alternativesOf(pattern), arm.child("Guard")?.code);
    return body ? shared.armOf(body, test) : [];
  });
  return arms && { kind: "choice", parts: arms };
};

const callable: Reducer = (node) => {
  const parameters = node.child("ParamList")?.all("Parameter").flatMap((each) => each.codes.slice(0, 1)) ??
    [];
  const body = node.type === "ClosureExpression" ? node.codes.at(-1) : node.child("Block")?.code;
  const results = node.split("->")[1]?.slice(0, 1).map(({ text }) => text) ?? [];
  return shared.functionOf(node, node.child("BoundIdentifier")?.text, parameters, body, results);
};

const statement: Reducer = (node) => {
  const [expression, attributes] = [node.codes.at(-1), node.codes.slice(0, -1)];
  // Without a semicolon, an expression is the value of its block.
  const plain = expression && node.child(";") ? at(node, { kind: "effect", parts: [expression] }) : expression;
  return plain && attributes.length > 0 ? { kind: "decorated", parts: [plain, ...attributes] } : plain;
};

function hasDefault(type: string): boolean {
  const [, members] = /^\(([^()<>]*)\)$/.exec(type) ?? [];
  return members ? members.split(",").every((member) => hasDefault(member.trim())) : HAS_DEFAULT.test(type);
}

function zeroOf(type: string): string | undefined {
  const [, success] = /^(?:\w+::)*Result<(\([^()]*\)|[^,]+)(?:,.*)?>$/s.exec(type) ?? [];
  if (success === undefined) return hasDefault(type) ? "Default::default()" : undefined;
  return hasDefault(success) ? "Ok(Default::default())" : undefined;
}

function isInlineTest(code: Code, text: string): boolean {
  return code.kind === "decorated" &&
    code.parts.slice(1).some((attribute) =>
      /^(test|rstest|test_case|bench)$/.test(nameOf(attribute)) ||
      /^cfg\((all\()?(.*, *)?test\b/.test(text.slice(attribute.from, attribute.to))
    );
}

const marking: Marking = {
  runsTopLevel: false,
  roleOf(node) {
    const { name, parent, prevSibling } = node;
    if (/^(Use|ExternCrate)Declaration$/.test(name) || (name === "ModItem" && !node.getChild("DeclarationList"))) {
      return "inert";
    }
    if (name === "ConstItem" || name === "ConstBlock" || (name === "FunctionItem" && node.getChild("const"))) {
      return "opaque";
    }
    if (name === "FunctionItem") return parent?.name === "AttributeItem" ? undefined : "function";
    if (name === "AttributeItem" && node.getChild("FunctionItem")) return "function";
    if (name === "ClosureExpression") return node.getChild("Block") ? "function" : undefined;
    if (name === "MatchArm" || name === "else") return "label";
    if (prevSibling?.name === "=>" ? name !== "Block" : prevSibling?.name === "else" && name === "IfExpression") {
      return "lone";
    }
    const runs = /^(LetDeclaration|ExpressionStatement|MacroInvocation)$/.test(name) ||
      (name === "AttributeItem" && node.getChild("LetDeclaration"));
    return runs && parent?.name === "Block" ? "statement" : undefined;
  },
  // Each mark stands alone, since no one path reaches a helper from every module, edition and `no_std` crate.
  mark: (statement, number, { folder }) =>
    bracedMark(
      statement,
      "#[allow(warnings, unused, unused_qualifications)] { extern crate std as lc; " +
        "static RAN: lc::sync::atomic::AtomicBool = lc::sync::atomic::AtomicBool::new(false); " +
        `if !RAN.swap(true, lc::sync::atomic::Ordering::Relaxed) { lc::fs::File::create(lc::concat!(${folder}, ${number})).unwrap(); } }`,
    ),
  prelude: () => [],
};

const mutating: Mutating = {
  isOpenLoop: ({ name }) => /^(While|Loop)Expression$/.test(name),
  countTurns: (
    counter,
    most,
  ) => [`let mut ${counter} = 0`, `${counter} += 1; assert!(${counter} <= ${most}, ${LOOP_MESSAGE})`],
  switching: { variableIs: (name, value) => `::std::env::var_os("${name}").map_or(false, |set| set == "${value}")` },
};

export const rustGrammar: Grammar = {
  parser,
  ignored:
    /(Op|Type|Tokens)$|^(Type\w+|ScopedTypeIdentifier|Vis|UseDeclaration|FieldIdentifier|Lifetime|WhereClause|Escape)$/,
  emptyStatement: "();",
  isInlineTest,
  marking,
  mutating,
  workarounds: [],
  reducers: {
    "Integer Float": number,
    "String RawString Char": string,
    "Boolean": boolean,
    "Identifier BoundIdentifier ScopeIdentifier self _": (node) =>
      node.text === "None" ? literal(null) : shared.name(node),
    "FieldExpression ScopedIdentifier": (node) => shared.member(node) ?? shared.name(node.children.at(-1)!),
    "IndexExpression": shared.index,
    "CallExpression": shared.call,
    "MacroInvocation MetaItem": macro,
    "ArgList ArrayExpression TupleExpression TuplePattern SlicePattern FieldInitializerList": holding("list"),
    "FieldInitializer ShorthandFieldInitializer": ({ children: [label], codes }) =>
      codes.length > 0 ? shared.fieldOf(label!, codes.at(-1)!) : undefined,
    "StructExpression": ({ codes }) => codes.at(-1),
    "ParenthesizedExpression TypeCastExpression TryExpression AwaitExpression ReferenceExpression": inner,
    "GenericFunction ReferencePattern RefPattern MutPattern Guard Attribute": inner,
    "LiteralPattern": (node) => (node.child("ArithOp") ? shared.unary : inner)(node),
    "UnaryExpression": shared.unary,
    "BinaryExpression": shared.binary,
    "IfExpression": (node) => {
      const [test, ...bodies] = node.codes;
      const asked = test?.kind === "bind" ? caseTest(test.parts[1], [test.parts[0]]) ?? test : test;
      return asked && shared.chainOf([asked, ...bodies]);
    },
    "MatchExpression": match,
    "LetDeclaration ConstItem StaticItem AssignmentExpression": (node) => {
      const [target, value, otherwise] = node.codes;
      return otherwise && node.child("else") ? shared.bindOf(target, value) : shared.assignment(node);
    },
    "ExpressionStatement": statement,
    "ReturnExpression": shared.returned,
    "Block": holding("block"),
    "ForExpression": ({ codes }) => shared.loopOf(...codes.slice(-3)),
    "FunctionItem ClosureExpression": callable,
    "AttributeItem": (node) => {
      const subject = node.children.at(-1)?.code ?? at(node, { kind: "other", parts: [] });
      return { kind: "decorated", parts: [subject, ...codesOf(node.all("Attribute"))] };
    },
  },
  empty({ header, results: [type] = [], parts: [body] }) {
    if (!/\bfn\b/.test(header)) return [];
    const zero = type === undefined ? "" : /\bconst\s+fn\b/.test(header) ? undefined : zeroOf(type);
    // A type may have no value to stand for nothing.
    if (zero === undefined) return [{ ...insertion(body.from + 1, " if true { panic!() }"), aborts: true }];
    return [insertion(body.from + 1, ` if true { return ${zero}; }`)];
  },
};
