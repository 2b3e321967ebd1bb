import { parser } from "npm:@lezer/java@1.2.2";
import { at, type Code, insertion, partsOf } from "../syntax/code.ts";
import { blank, codesOf, type Grammar, type Node, type Reducer } from "../syntax/grammar.ts";
import { boolean, nothing, number, string } from "../syntax/literals.ts";
import { appended, bracedMark, type Marking } from "../syntax/marking.ts";
import { LOOP_MESSAGE, type Mutating } from "../syntax/mutating.ts";
import * as shared from "../syntax/reducers.ts";

const { callOf, holding, inner, named } = shared;

const ZEROS: Record<string, string> = { void: "", boolean: "false" };

function argumentsIn(node: Node): Code[] {
  return node.child("ArgumentList", "AnnotationArgumentList")?.codes ?? [];
}

const invocation: Reducer = (node) => {
  const method = node.child("MethodName");
  if (!method) return undefined;
  const [owner] = codesOf(node.children.slice(0, node.children.indexOf(method)));
  const callee = owner ? at(node, { kind: "member", name: method.text, parts: [owner] }) : named(method, method.text);
  return callOf(callee, argumentsIn(node));
};

const creation: Reducer = (node) => {
  const callee = named(node, /(\w+)\s*[<(]/.exec(node.text)?.[1] ?? "");
  const made = callOf(callee, argumentsIn(node));
  const body = node.child("ClassBody")?.code;
  return body ? { kind: "other", parts: [at(node, made), body] } : made;
};

const method: Reducer = (node) => {
  const name = node.child("Definition");
  const parameters = node.child("FormalParameters")?.codes ?? [];
  const results = name && node.type === "MethodDeclaration"
    ? [node.children[node.children.indexOf(name) - 1]?.text ?? ""]
    : [];
  const shape = shared.functionOf(
    node,
    name?.text,
    parameters,
    node.child("Block", "ConstructorBody")?.code,
    results,
  );
  const annotations = node.child("Modifiers")?.codes ?? [];
  return shape && annotations.length > 0 ? { kind: "decorated", parts: [at(node, shape), ...annotations] } : shape;
};

const switched: Reducer = (node) => {
  const [[subject], block] = [node.codes, node.child("SwitchBlock")];
  if (!block?.child("SwitchRule")) return shared.switchOf(subject, block, ["SwitchLabel"]);
  const arms = block.all("SwitchRule").flatMap((rule) => {
    const body = rule.codes.at(-1);
    const value = node.type === "SwitchExpression" && body?.kind === "effect" ? body.parts[0] : body;
    return value ? shared.armOf(value, shared.caseTest(subject, rule.child("SwitchLabel")?.codes ?? [])) : [];
  });
  return { kind: "choice", parts: arms };
};

const marking: Marking = {
  runsTopLevel: false,
  roleOf(node) {
    const { name, parent } = node;
    const around = parent?.name ?? "";
    if (/^(Package|Import)Declaration$/.test(name)) return "inert";
    if (/^(Method|(Compact)?Constructor)Declaration$|^StaticInitializer$/.test(name)) return "function";
    if (name === "LambdaExpression") return node.getChild("Block") ? "function" : undefined;
    if (/^(SwitchLabel|CatchClause|else)$/.test(name)) return "label";
    if (!/Statement$|^LocalVariableDeclaration$/.test(name)) return undefined;
    if (/^(If|(Enhanced)?For|While|Do)Statement$/.test(around)) return "lone";
    return /^(Block|ConstructorBody|SwitchBlock)$/.test(around) ? "statement" : undefined;
  },
  mark: (statement, number, { first }) => bracedMark(statement, `LcRan${first}.at(${number})`),
  prelude: ({ folder, first, last }, _root, text) => [appended(text, [
    `final class LcRan${first} {`,
    `  private static final boolean[] SEEN = new boolean[${last - first + 1}];`,
    "  static void at(int n) {",
    `    if (SEEN[n - ${first}]) return;`,
    `    SEEN[n - ${first}] = true;`,
    `    try { new java.io.File(${folder} + n).createNewFile(); }`,
    "    catch (java.io.IOException error) { throw new java.lang.IllegalStateException(error); }",
    "  }",
    "}",
  ])],
};

const mutating: Mutating = {
  isOpenLoop: ({ name }) => /^(While|Do|For)Statement$/.test(name),
  countTurns: (
    counter,
    most,
  ) => [`int ${counter} = 0`, `if (++${counter} > ${most}) throw new java.lang.Error(${LOOP_MESSAGE})`],
  switching: { variableIs: (name, value) => `("${value}".equals(java.lang.System.getenv("${name}")))` },
};

export const javaGrammar: Grammar = {
  parser,
  ignored: /(Op|Type|TypeName)$|^(Type\w+|Modifiers|Dimension|Throws|MethodName|(Import|Package)Declaration)$/,
  emptyStatement: ";",
  marking,
  mutating,
  workarounds: [
    // It can take the end of nested type arguments for a shift.
    [/<[\w ,.?[\]]*>(?=>>)/g, blank],
    [/<[\w ,.?[\]]*>(?=>)/g, blank],
    // These are keywords only where a module is declared.
    [/\b(to|with|opens?|module|exports|requires|uses|provides)\b/g, (word) => word.toUpperCase()],
  ],
  reducers: {
    "IntegerLiteral FloatingPointLiteral": number,
    "StringLiteral CharacterLiteral TextBlock": string,
    "BooleanLiteral": boolean,
    "null": nothing,
    "Identifier Definition this": shared.name,
    "FieldAccess": shared.member,
    "ArrayAccess": shared.index,
    "MethodInvocation": invocation,
    "ObjectCreationExpression": creation,
    "Annotation MarkerAnnotation": (node) => node.codes[0] && callOf(node.codes[0], argumentsIn(node)),
    "ElementValuePair": ({ children: [label], codes }) => codes[1] && shared.fieldOf(label!, codes[1]),
    "ArrayInitializer ElementValueArrayInitializer": holding("list"),
    "ArrayCreationExpression": (node) => node.child("ArrayInitializer")?.code,
    "ParenthesizedExpression CastExpression FormalParameter RecordComponent YieldStatement": inner,
    "UnaryExpression": shared.unary,
    "BinaryExpression": shared.binary,
    "IfStatement TernaryExpression": shared.conditional,
    "SwitchStatement SwitchExpression": switched,
    "VariableDeclarator AssignmentExpression": shared.assignment,
    "UpdateExpression": holding("update"),
    "ExpressionStatement": holding("effect"),
    "ReturnStatement": shared.returned,
    "ThrowStatement": holding("throw"),
    "Block ConstructorBody": holding("block"),
    "ForStatement": (node) => shared.countingLoopOf(node.child("ForSpec"), node.codes.at(-1)),
    "EnhancedForStatement": (node) => {
      const [target, over] = node.child("ForSpec")?.codes ?? [];
      return shared.loopOf(target, over, node.codes.at(-1));
    },
    "MethodDeclaration ConstructorDeclaration": method,
    "LambdaExpression": ({ codes: [head, body] }) => {
      const parameters = head?.kind === "name" ? [head] : head ? partsOf(head) : [];
      return body && { kind: "function", name: "", header: "", parts: [body, ...parameters] };
    },
    "RecordDeclaration": (node) => {
      const record = shared.recordOf(
        node,
        node.child("Definition")?.text ?? "",
        node.child("RecordHeader")?.codes ?? [],
      );
      return record && { kind: "other", parts: [at(node, record), ...codesOf(node.all("RecordBody"))] };
    },
  },
  // A constructor has to set its final fields, and a lambda does not say what it returns.
  empty({ results: [type] = [], parts: [body] }) {
    if (type === undefined) return [];
    const zero = ZEROS[type] ?? (/^(byte|short|int|long|float|double|char)$/.test(type) ? "0" : "null");
    return [insertion(body.from + 1, ` if (true) return ${zero};`)];
  },
};
