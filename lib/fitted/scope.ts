import {
  argumentsOf,
  at,
  type Code,
  type CodeOf,
  directlyWithin,
  nameOf,
  ofKind,
  partsOf,
  receiverOf,
} from "../code/syntax/code.ts";
import { literal } from "../code/syntax/literals.ts";
import { isConstructor, valueOf } from "./values.ts";

/** A value that is built on itself line after line is forgotten at this depth. */
const DEEPEST_VALUE = 100;
const depths = new WeakMap<Code, number>();

function depthOf(code: Code): number {
  if (!depths.has(code)) {
    depths.set(
      code,
      1 + partsOf(code).reduce((most, part) => Math.max(most, depthOf(part)), 0),
    );
  }
  return depths.get(code)!;
}

/** What names are known to hold. */
export class LexicalScope {
  readonly #held = new Map<string, Code | undefined>();

  constructor(readonly outer?: LexicalScope) {}

  /** The top-level constants of several files. Imports are not followed: a name is taken to mean the same in all. */
  static ofFiles(roots: Code[]): LexicalScope {
    const all = new LexicalScope();
    for (const root of roots) {
      for (const [name, value] of all.withConstants([root]).#held) all.#held.set(name, value);
    }
    return all;
  }

  get(name: string): Code | undefined {
    return this.#held.has(name) ? this.#held.get(name) : this.outer?.get(name);
  }

  declares(name: string): boolean {
    return this.#held.has(name) || (this.outer?.declares(name) ?? false);
  }

  /** Gives a name, or each name of a pattern, its value. With no value, the names become unknown. */
  bind(target: Code, value?: Code): void {
    const kept = value && depthOf(value) <= DEEPEST_VALUE ? value : undefined;
    if (target.kind === "name" || target.kind === "member") this.#held.set(heldAs(target), kept);
    if (target.kind !== "list") return;
    const items = value?.kind === "list" || value?.kind === "pair" ? value.parts : undefined;
    target.parts.forEach((part, n) => {
      const [key, inner] = part.kind === "pair" ? part.parts : [at(part, literal(n)), part];
      // `got, err := f()` leaves each name a part of what the call gave.
      const unknown = value && at(value, { kind: "index", parts: [value, key] });
      this.bind(
        inner,
        (part.kind === "pair" ? value && this.#field(value, valueOf(key)?.key) : items?.[n]) ?? unknown,
      );
    });
  }

  /** The code with every known name replaced by what it holds. */
  resolve(code: Code): Code {
    if (code.kind === "name") return this.get(code.name) ?? code;
    if (code.kind === "literal" || code.kind === "function") return code;
    if (code.kind === "call") return this.#resolveCall(code);
    const resolved = { ...code, parts: partsOf(code).map((part) => this.resolve(part)) } as Code;
    if (resolved.kind === "member") {
      return this.#field(resolved.parts[0], resolved.name) ?? this.#constant(resolved) ?? resolved;
    }
    if (resolved.kind === "index") {
      return this.#field(resolved.parts[0], valueOf(resolved.parts[1])?.key) ?? resolved;
    }
    return resolved;
  }

  /** The name of what is called stays as it is. A call with no arguments may read a record's field. */
  #resolveCall(call: CodeOf<"call">): Code {
    const [[callee], receiver] = [call.parts, receiverOf(call)];
    const args = argumentsOf(call).map((part) => this.resolve(part));
    if (!receiver) {
      return { ...call, parts: [callee.kind === "name" ? callee : this.resolve(callee), ...args] };
    }
    const owner = this.resolve(receiver);
    const field = args.length === 0 ? this.#field(owner, call.name) : undefined;
    return field ?? { ...call, parts: [{ ...callee, parts: [owner] } as Code, ...args] };
  }

  /** `self.x`, `Prices.FEE` or `prices.FEE`. */
  #constant(member: Code): Code | undefined {
    const [owner] = partsOf(member);
    const isQualified = owner?.kind === "name" &&
      (/^(self|this|cls|[A-Z].*)$/.test(owner.name) || /^[A-Z]/.test(nameOf(member)));
    return this.get(heldAs(member)) ?? (isQualified ? this.get(nameOf(member)) : undefined);
  }

  /** A field or item of something that is written out. */
  #field(owner: Code, key: string | undefined): Code | undefined {
    if (key === undefined) return undefined;
    if (owner.kind === "pair") return owner.parts[["getKey", "getValue"].indexOf(key)];
    const record = owner.kind === "call" ? this.get(owner.name) : undefined;
    if (owner.kind === "call" && owner.name === "freeze" && owner.parts[1]) {
      return this.#field(owner.parts[1], key);
    }
    const isMade = owner.kind === "call" && (record?.kind === "record" || isConstructor(owner));
    const items = owner.kind === "list" ? owner.parts : isMade ? argumentsOf(owner) : [];
    const pair = ofKind("pair", items).find(({ parts }) => valueOf(parts[0])?.key === key);
    if (pair) return pair.parts[1];
    if (record?.kind === "record") return items[record.parts.findIndex((field) => nameOf(field) === key)];
    return owner.kind === "list" && /^\d+$/.test(key) ? items[Number(key)] : undefined;
  }

  /** A scope within this one, of the names that `bodies` bind exactly once, to something written out. */
  withConstants(bodies: Code[], parameters: Code[] = []): LexicalScope {
    const scope = new LexicalScope(this);
    const codes = bodies.flatMap(directlyWithin);
    const binds = ofKind("bind", codes);
    const changed = [
      ...parameters,
      ...codes.flatMap((code) => /^(bind|update|loop)$/.test(code.kind) ? partsOf(code).slice(0, 1) : []),
    ];
    changed.forEach((target) => scope.bind(target));
    const times = Map.groupBy(
      changed.flatMap((target) => target.kind === "list" ? target.parts : target),
      heldAs,
    );
    for (const { parts: [target, value] } of binds) {
      const names = target.kind === "list" ? target.parts : [target];
      if (names.some((name) => times.get(heldAs(name))!.length > 1)) continue;
      const resolved = scope.resolve(value);
      if (valueOf(resolved) || /^(list|record)$/.test(resolved.kind) || isEquality(resolved)) {
        scope.bind(target, resolved);
      }
    }
    return scope;
  }
}

/** A condition with a name, such as `is_letter = grams == 340`. */
function isEquality(code: Code): boolean {
  return code.kind === "binary" && /^[=!]=$/.test(code.operator);
}

function heldAs(target: Code): string {
  return target.kind === "member" ? `${nameOf(target.parts[0])}.${target.name}` : nameOf(target);
}
