// This folder defines the syntax tree that all languages share, and what a language has to provide to produce it.

/** Offsets into a file's text. */
export interface Span {
  from: number;
  to: number;
}

export type Scalar = string | number | boolean | null;

/** The few forms that every language is reduced to, so that each rule is written once. */
export type Shape =
  | { kind: "literal"; value: Scalar; parts: [] }
  | { kind: "name"; name: string; parts: [] }
  | { kind: "member"; name: string; parts: [owner: Code] }
  | { kind: "index"; parts: [owner: Code, key: Code] }
  /** `name` is the last word of the callee. */
  | { kind: "call"; name: string; parts: [callee: Code, ...args: Code[]] }
  /** An array, tuple or set; a map or record is a list of pairs. */
  | { kind: "list"; parts: Code[] }
  | { kind: "pair"; parts: [key: Code, value: Code] }
  | { kind: "unary"; operator: string; parts: [Code] }
  /** `operator` is spelt as in C, and `at` is where the file spells it. */
  | { kind: "binary"; operator: string; at?: Span; parts: [Code, Code] }
  /** An if, ternary, switch or match. Its parts are arms. */
  | { kind: "choice"; parts: Code[] }
  | { kind: "arm"; parts: [body: Code, test?: Code] }
  | { kind: "bind"; parts: [target: Code, value: Code] }
  | { kind: "loop"; parts: [target: Code, over: Code, body: Code] }
  | { kind: "return"; parts: [value?: Code] }
  /** `header` is the text before the body; `results` are the declared types of what it returns. */
  | {
    kind: "function";
    name: string;
    header: string;
    results?: string[];
    parts: [body: Code, ...params: Code[]];
  }
  | { kind: "decorated"; parts: [subject: Code, ...decorators: Code[]] }
  /** `effect` throws a value away, `update` is such as `x += 1`, and `record` lists the fields of a type. */
  | { kind: "block" | "effect" | "update" | "throw" | "record" | "other"; parts: Code[] };

export type Code = Shape & Span;
export type CodeOf<Kind extends Code["kind"]> = Extract<Code, { kind: Kind }>;

export function partsOf(code: Code): Code[] {
  return code.parts as Code[];
}

/** The code and all that is in it, in the order of the text. `enter` can keep the walk out of a part. */
export function within(root: Code, enter: (part: Code) => boolean = () => true): Code[] {
  // Once names are replaced by what they hold, one part can be reached in many ways.
  const seen = new Set<Code>();
  for (const stack = [root]; stack.length > 0;) {
    const code = stack.pop()!;
    if (seen.has(code)) continue;
    seen.add(code);
    for (const part of partsOf(code).toReversed()) if (enter(part)) stack.push(part);
  }
  return [...seen];
}

/** The same, without the functions that are nested in it. */
export function directlyWithin(root: Code): Code[] {
  return within(root, (part) => part.kind !== "function");
}

export function ofKind<Kind extends Code["kind"]>(kind: Kind, codes: Code[]): CodeOf<Kind>[] {
  return codes.filter((code): code is CodeOf<Kind> => code.kind === kind);
}

/** The last word of `a`, `a.b` or `a.b()`. */
export function nameOf(code: Code | undefined): string {
  return code && "name" in code ? code.name : "";
}

export function argumentsOf(call: CodeOf<"call">): Code[] {
  return call.parts.slice(1);
}

export function receiverOf({ parts: [callee] }: CodeOf<"call">): Code | undefined {
  return callee.kind === "member" ? callee.parts[0] : undefined;
}

/** A function's parameters, without `self`. */
export function parametersOf(code: CodeOf<"function">): Code[] {
  return code.parts.slice(1).filter((parameter) => !/^(self|cls|this)$/.test(nameOf(parameter)));
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

export function at(span: Span, shape: Shape): Code {
  return { ...shape, from: span.from, to: span.to };
}

/** Text to put in place of a span. */
export interface TextEdit extends Span {
  text: string;
  /** It stops the program, which even a test that asserts nothing will notice. */
  aborts?: boolean;
}

export function insertion(offset: number, text: string): TextEdit {
  return { from: offset, to: offset, text };
}

/** The edits must not overlap. */
export function edited(text: string, edits: TextEdit[]): string {
  let done = 0;
  const pieces = edits.toSorted((a, b) => a.from - b.from).map((edit) => {
    const kept = text.slice(done, edit.from);
    done = edit.to;
    return kept + edit.text;
  });
  return pieces.join("") + text.slice(done);
}
