import { parser } from "npm:@lezer/javascript@1.5.8";
import { at, type Code, insertion, partsOf } from "../syntax/code.ts";
import { blank, codesOf, type Grammar, type Node, type Reducer } from "../syntax/grammar.ts";
import { boolean, literal, nothing, number, string } from "../syntax/literals.ts";
import { appended, bracedMark, type Marking } from "../syntax/marking.ts";
import { LOOP_MESSAGE, type Mutating } from "../syntax/mutating.ts";
import * as shared from "../syntax/reducers.ts";

const { bindOf, fieldOf, functionOf, holding, inner, pairOf } = shared;

const LABELS = ["PropertyDefinition", "PrivatePropertyDefinition", "PropertyName"];

/** `catch (error: unknown)`, `{ type Row }` in an import, and `(x): x is Row =>`. */
const TYPES_IN_THE_WAY: Grammar["workarounds"] = [
  [/(?<=\bcatch ?\(\w+): (any|unknown)(?=\))/g, blank],
  [/\btype (?=\w+( as \w+)?\s{0,9}[,}])/g, blank],
  [/(?<=\)(:| =>) )\w+ is\b/g, blank],
];

/** `import rows from "./rows.json" with { type: "json" }`, and its older spelling with `assert`. */
const IMPORT_ATTRIBUTES: Grammar["workarounds"] = [
  [/(?<=\b(from|import) ?["'][^"'\n]{1,300}["'] )(with|assert) ?\{[^{}]{0,200}\}/g, blank],
];

const callable: Reducer = (node) => {
  const parameters = node.child("ParamList")?.split(",").flatMap((run) => codesOf(run).slice(0, 1)) ?? [];
  const body = node.type === "ArrowFunction" ? node.codes.at(-1) : node.child("Block")?.code;
  return functionOf(node, node.child("VariableDefinition", ...LABELS)?.text, parameters, body);
};

const property: Reducer = (node) => {
  const label = node.child(...LABELS);
  const [first, second] = node.codes;
  if (node.child("ParamList")) return callable(node);
  if (node.child("Spread") || !first) return undefined;
  if (label) return fieldOf(label, second ?? first);
  return second ? pairOf(first, second) : undefined;
};

/** `a = 1, b = 2`, in a declaration, a class or an enum. */
const declarations: Reducer = (node) => ({
  kind: "block",
  parts: node.split(",").map(codesOf).flatMap((codes) => {
    const bind = codes.length > 1 && bindOf(codes.at(-2), codes.at(-1));
    return bind ? at(shared.spanOf(codes), bind) : [];
  }),
});

/** The table of `` test.each`a | b …` ``, as a list of records. */
function templateRows(template: Node): Code {
  const labels = /\w.*/.exec(template.text)?.[0].split("|").map((label) => label.trim()) ?? [""];
  const cells = template.codes.map((cell, n) => fieldOf({ ...cell, text: labels[n % labels.length]! }, cell));
  const rows = Map.groupBy(cells, (_, n) => Math.floor(n / labels.length));
  const parts = [...rows.values()].map((row) => at(shared.spanOf(row), { kind: "list", parts: row }));
  return at(template, { kind: "list", parts });
}

const reducers: Grammar["reducers"] = {
  "Number": number,
  "String": string,
  "TemplateString": (node) => node.child("Interpolation") ? undefined : string(node),
  "BooleanLiteral": boolean,
  "null": nothing,
  "VariableName": (node) => node.text === "undefined" ? literal(null) : shared.name(node),
  [["VariableDefinition this super PrivatePropertyName", ...LABELS].join(" ")]: shared.name,
  "MemberExpression": (node) => (node.child("[") ? shared.index : shared.member)(node),
  "CallExpression NewExpression": shared.call,
  "TaggedTemplateExpression": (node) => {
    const [[tag], template] = [node.codes, node.child("TemplateString")];
    return tag && template && /\beach$/.test(node.children[0]!.text)
      ? shared.callOf(tag, [templateRows(template)])
      : undefined;
  },
  "ArgList ArrayExpression ArrayPattern ObjectExpression ObjectPattern": holding("list"),
  "Property": property,
  "PatternProperty": (node) => {
    const [label, target] = [
      node.children[0],
      node.child("VariableDefinition", "ObjectPattern", "ArrayPattern"),
    ];
    return label && target?.code && fieldOf(label, target.code);
  },
  "ParenthesizedExpression AwaitExpression Interpolation PrefixCast InstantiationExpression": inner,
  "RegExp": ({ text }) => literal(text.replaceAll("\\", "")),
  "PostfixExpression": (node) => (node.child("ArithOp") ? holding("update") : inner)(node),
  "UnaryExpression": shared.unary,
  "BinaryExpression": shared.binary,
  "IfStatement ConditionalExpression": shared.conditional,
  "SwitchStatement": (node) => shared.switchOf(node.codes[0], node.child("SwitchBody"), ["CaseLabel", "DefaultLabel"]),
  "AssignmentExpression": shared.assignment,
  "VariableDeclaration PropertyDeclaration EnumBody": declarations,
  "ExpressionStatement": holding("effect"),
  "ReturnStatement": shared.returned,
  "ThrowStatement": holding("throw"),
  "ExportDeclaration": (node) => node.child("default") && node.codes[0] && shared.withName(node.codes[0], "exports"),
  "Block": holding("block"),
  "ForStatement": (node) => {
    const [target, over] = node.child("ForOfSpec")?.codes ?? [];
    const body = node.codes.at(-1);
    return shared.loopOf(target, over, body) ?? shared.countingLoopOf(node.child("ForSpec"), body);
  },
  "FunctionDeclaration FunctionExpression ArrowFunction MethodDeclaration": callable,
};

/** `const x = require("x")` and `module.exports = { a, b }`, which only pass names on. */
const WIRING =
  /^((const|let|var)\s[^=]+=\s*require\([^()]*\)[\w.]*|(module\.)?exports(\.\w+)?\s*=\s*[\w\s,:.{}]*[a-zA-Z_}]);?$/;

const marking: Marking = {
  runsTopLevel: true,
  roleOf(node, text) {
    const { name, parent } = node;
    const around = parent?.name ?? "";
    if (/^(Import|Interface|TypeAlias|Ambient)Declaration$/.test(name)) return "inert";
    if (/^(CaseLabel|DefaultLabel|CatchClause|else)$/.test(name)) return "label";
    if (around === "ArrowFunction" && !/^(Block|ArrowFunction)$/.test(name) && node.to === parent!.to) return "value";
    if (/^(ArrowFunction|Function(Declaration|Expression)|MethodDeclaration)$/.test(name)) return "function";
    if (name === "Property") return node.getChild("ParamList") ? "function" : undefined;
    if (name === "ExportDeclaration" && node.getChild("FunctionDeclaration")) return undefined;
    if (
      name === "ExportDeclaration" &&
      ["ExportGroup", "Star", "InterfaceDeclaration", "TypeAliasDeclaration", "AmbientDeclaration"].some((type) =>
        node.getChild(type)
      )
    ) {
      return "inert";
    }
    if (/^(If|For|While|Do)Statement$/.test(around)) return name.endsWith("Statement") ? "lone" : undefined;
    if (
      !/Statement$|^(Variable|Class|Export|Enum)Declaration$/.test(name) || !/^(Script|Block|SwitchBody)$/.test(around)
    ) return undefined;
    const isDirective = name === "ExpressionStatement" && node.firstChild?.name === "String";
    const wires = around === "Script" && node.to - node.from < 2000 && WIRING.test(text.slice(node.from, node.to)) &&
      !/\b(true|false|null|\d+)\b/.test(text.slice(node.from, node.to));
    return isDirective || wires ? "inert" : "statement";
  },
  mark: (statement, number) =>
    statement.role === "value" ? [`(__lc_ran(${number}), `, ")"] : bracedMark(statement, `__lc_ran(${number})`),
  prelude: ({ folder }, _root, text) => [
    insertion(text.startsWith("#!") ? text.indexOf("\n") + 1 : 0, "// @ts-nocheck\n/* eslint-disable */\n"),
    // A declaration is hoisted, so it is there even when a circular import calls into this file early.
    appended(text, [
      "function __lc_ran(n) {",
      // A runner's hook starts a new turn for each test.
      "  var host = globalThis.process, turn = host && host.__lc_turn || 1;",
      "  if (__lc_ran[n] === turn) return;",
      "  __lc_ran[n] = turn;",
      "  try {",
      '    var fs = host.getBuiltinModule ? host.getBuiltinModule("fs") : host.mainModule.require("fs");',
      `    fs.closeSync(fs.openSync(${folder} + n, "w"));`,
      "  } catch (error) {",
      '    console.error("[lc ran " + n + "]");',
      "  }",
      "}",
    ]),
  ],
};

const mutating: Mutating = {
  isOpenLoop: (node) => /^(While|Do)Statement$/.test(node.name) || node.getChild("ForSpec") !== null,
  countTurns: (
    counter,
    most,
  ) => [`;let ${counter} = 0`, `if (++${counter} > ${most}) throw new Error(${LOOP_MESSAGE})`],
};

function dialect(flags: string): Grammar {
  // A test that the type checker cannot foresee keeps the rest of the body reachable, and so narrowed.
  const always = "Boolean(1)";
  const isTyped = flags.includes("ts");
  const none = isTyped ? "undefined as never" : "undefined";
  return {
    parser: parser.configure({ dialect: flags }),
    reducers,
    ignored: /(Op|Type)$|^(Type\w+|Equals|Arrow|Spread|Star|Optional|Privacy|Import\w+|Interpolation\w+)$/,
    emptyStatement: ";",
    isInlineTest: ({ kind, from }, text) => kind === "choice" && text.startsWith("if (import.meta.vitest)", from),
    marking,
    mutating,
    workarounds: [...IMPORT_ATTRIBUTES, ...isTyped ? TYPES_IN_THE_WAY : []],
    empty({ name, header, parts: [body] }, text) {
      if (body.kind !== "block") {
        return [insertion(body.from, `${always} ? ${none} : (`), insertion(body.to, ")")];
      }
      // TypeScript wants a constructor to set every field.
      if (name === "constructor" && isTyped) return [];
      const givesNothing = name === "constructor" || /^set\s/.test(header);
      const superCall = partsOf(body).find(({ from }) => text.startsWith("super(", from));
      const statement = `; if (${always}) return${givesNothing ? "" : ` ${none}`};`;
      return [insertion(superCall?.to ?? body.from + 1, statement)];
    },
  };
}

export const javascriptGrammar = dialect("jsx");
export const typescriptGrammar = dialect("ts");
export const tsxGrammar = dialect("ts jsx");
