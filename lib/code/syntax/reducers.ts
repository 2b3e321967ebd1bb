// The reducers and builders that the languages share.
import { at, type Code, nameOf, ofKind, receiverOf, type Shape, type Span } from "./code.ts";
import { codesOf, type Node, type Reducer } from "./grammar.ts";
import { literal } from "./literals.ts";

const OPERATORS: Record<string, string> = {
  "===": "==",
  "!==": "!=",
  "is": "==",
  "is not": "!=",
  "and": "&&",
  "or": "||",
  "not": "!",
};

export const name: Reducer = ({ text }) => ({ kind: "name", name: text, parts: [] });

/** For brackets, casts, `await` and the like, which leave a value as it is. */
export const inner: Reducer = ({ codes }) => codes[0];

export function holding(kind: "block" | "effect" | "update" | "throw" | "other" | "list"): Reducer {
  return ({ codes }) => ({ kind, parts: codes }) as Shape;
}

export const member: Reducer = ({ codes: [owner], children }) =>
  owner && { kind: "member", name: children.at(-1)!.text, parts: [owner] };

export const index: Reducer = ({ codes: [owner, key] }) => owner && key && { kind: "index", parts: [owner, key] };

export const call: Reducer = ({ codes: [callee, args] }) => callee && callOf(callee, args?.parts as Code[]);

export const returned: Reducer = ({ codes }) => ({
  kind: "return",
  parts: codes.length > 0 ? [one(codes)!] : [],
});

export const unary: Reducer = ({ codes: [operand], children }) => {
  const operator = OPERATORS[children[0]!.text] ?? children[0]!.text;
  if (!operand || /^([*&+]|await)$/.test(operator)) return operand;
  const isNumber = operand.kind === "literal" && typeof operand.value === "number";
  if (operator === "-" && isNumber) return literal(-operand.value!);
  return { kind: "unary", operator, parts: [operand] };
};

export const binary: Reducer = ({ codes: [left, right], children }) => {
  const words = children.filter(({ code }) => !code);
  const spelt = words.map(({ text }) => text).join(" ");
  if (!left || !right || words.length === 0) return left;
  const place = { from: words[0]!.from, to: words.at(-1)!.to };
  return { kind: "binary", operator: OPERATORS[spelt] ?? spelt, at: place, parts: [left, right] };
};

/** `target = value` or `target += value`, with several of each where the language allows. */
export const assignment: Reducer = (node) => {
  const sign = node.children.findIndex(({ code, text }) => !code && /^:?=$/.test(text));
  if (sign < 0) return { kind: node.child("UpdateOp", "AssignOp") ? "update" : "other", parts: node.codes };
  return bindOf(one(codesOf(node.children.slice(0, sign))), one(codesOf(node.children.slice(sign + 1))));
};

/** `if (test) body else body`, or a ternary in the same order. */
export const conditional: Reducer = ({ codes }) => chainOf(codes);

/** One code for a run of them: itself, or a list. */
export function one(codes: Code[]): Code | undefined {
  return codes.length <= 1 ? codes[0] : at(spanOf(codes), { kind: "list", parts: codes });
}

export function spanOf(spans: Span[]): Span {
  return { from: spans[0]!.from, to: spans.at(-1)!.to };
}

export function callOf(callee: Code, args: Code[] = []): Shape {
  return { kind: "call", name: nameOf(callee), parts: [callee, ...args] };
}

export function named(span: Span, text: string): Code {
  return at(span, { kind: "name", name: text, parts: [] });
}

export function pairOf(key: Code, value: Code): Code {
  return at(spanOf([key, value]), {
    kind: "pair",
    parts: [key, key.kind === "literal" ? withName(value, String(key.value)) : value],
  });
}

/** A pair whose key is the name of a field or keyword. */
export function fieldOf(label: Span & { text: string }, value: Code): Code {
  return pairOf(at(label, literal(label.text)), value);
}

/** An unnamed function takes the name that it is given. */
export function withName(value: Code, given: string): Code {
  return value.kind === "function" && !value.name ? { ...value, name: given } : value;
}

export function bindOf(target: Code | undefined, value: Code | undefined): Shape | undefined {
  return target && value && { kind: "bind", parts: [target, withName(value, nameOf(target))] };
}

export function functionOf(
  node: Node,
  name: string | undefined,
  parameters: Code[],
  body: Code | undefined,
  results?: string[],
): Shape | undefined {
  if (!body) return undefined;
  const header = node.text.slice(0, body.from - node.from);
  return { kind: "function", name: name ?? "", header, results, parts: [body, ...parameters] };
}

/** Declares that the constructor `name` takes these fields, in this order. */
export function recordOf(span: Span, name: string, fields: Code[]): Shape | undefined {
  return bindOf(named(span, name), at(span, { kind: "record", parts: fields }));
}

export function loopOf(target?: Code, over?: Code, body?: Code): Shape | undefined {
  return target && over && body && { kind: "loop", parts: [target, over, body] };
}

/** `for (i = 0; i < items.length; i++)`, as a loop over the indices of `items`. */
export function countingLoopOf(header: Node | undefined, body: Code | undefined): Shape | undefined {
  const [counter, limit] = ofKind("binary", header?.codes ?? []).find(({ operator }) => operator === "<")?.parts ?? [];
  if (!header || !limit || !/^(len|length|size)$/.test(nameOf(limit))) return undefined;
  const items = limit.kind === "call" ? limit.parts[1] ?? receiverOf(limit) : limit.parts[0];
  return items &&
    loopOf(counter, at(header, callOf(named(header, "indices"), [items, ...header.codes])), body);
}

export function armOf(body: Code, test?: Code): Code {
  return at(test ?? body, { kind: "arm", parts: test ? [body, test] : [body] });
}

/** A choice from `test, body, test, body, …`, and perhaps a last body. An `else if` joins the chain. */
export function chainOf(codes: Code[]): Shape {
  const arms: Code[] = [];
  for (let next = 0; next + 1 < codes.length; next += 2) arms.push(armOf(codes[next + 1]!, codes[next]));
  const last = codes.length % 2 === 1 ? codes.at(-1) : undefined;
  if (!last) return { kind: "choice", parts: arms };
  return { kind: "choice", parts: arms.concat(last.kind === "choice" ? last.parts : armOf(last)) };
}

function operation(span: Span, operator: string, left: Code, right: Code): Code {
  return at(span, { kind: "binary", operator, parts: [left, right] });
}

/** The test of a case: the subject is one of the patterns, and the guard holds. None for a default. */
export function caseTest(subject: Code | undefined, patterns: Code[], guard?: Code): Code | undefined {
  const [first] = patterns;
  if (!first || (patterns.length === 1 && nameOf(first) === "_")) return guard;
  const span = spanOf(patterns);
  const choices = at(span, { kind: "list", parts: patterns });
  // Go's `switch { case a == 1: }` has no subject.
  const test = subject ? operation(span, "in", subject, choices) : at(span, callOf(named(span, "any"), patterns));
  return guard ? operation(span, "&&", test, guard) : test;
}

/** A switch whose labels stand among its statements. Labels with nothing between them share an arm. */
export function switchOf(subject: Code | undefined, body: Node | undefined, labelTypes: string[]): Shape {
  const cases: { patterns: Code[]; isDefault: boolean; statements: Code[] }[] = [];
  for (const child of body?.children ?? []) {
    if (!labelTypes.includes(child.type)) {
      if (child.code) cases.at(-1)?.statements.push(child.code);
      continue;
    }
    if (cases.at(-1)?.statements.length !== 0) cases.push({ patterns: [], isDefault: false, statements: [] });
    cases.at(-1)!.patterns.push(...child.codes);
    cases.at(-1)!.isDefault ||= child.codes.length === 0;
  }
  const arms = cases.filter(({ statements }) => statements.length > 0).map((each) =>
    armOf(
      at(spanOf(each.statements), { kind: "block", parts: each.statements }),
      each.isDefault ? undefined : caseTest(subject, each.patterns),
    )
  );
  return { kind: "choice", parts: arms };
}
