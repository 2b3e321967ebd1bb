// Whether a value is a yes or a no. The truth of such a value is all there is to assert of it.
import type { Program } from "../code/program.ts";
import { type Code, type CodeOf, directlyWithin, nameOf, ofKind, partsOf } from "../code/syntax/code.ts";

const SOUNDS_BOOLEAN =
  /^_*(is|has|can|should|was|are|does|did|must|needs|allows?|supports|contains?|includes?|starts_?with|ends_?with|exists?|match(es)?|fullmatch|search|test|equals?|every|some|all|any|ok|found|success|valid\w*|verify|check|bool|Boolean)(?![a-z])|^is[a-z]+$|([_a-z](Valid|Ok|Exists)|_(valid|ok|exists))$/;
/** A field such as `enabled`. A function of such a name, as `sorted`, may give anything. */
const SOUNDS_LIKE_FLAG = /(ed|able)$/;
const COMPARES = /^([=!]=|[<>]=?|in|not in|instanceof)$/;
const DEEPEST = 4;

/** What the changed source says that its functions give and its fields hold. */
export class SourceValues {
  readonly #functions: Map<string, CodeOf<"function">[]>;
  readonly #held: Map<string, Code[]>;

  constructor(sources: readonly Program[]) {
    this.#functions = Map.groupBy(sources.flatMap(({ functions }) => functions), nameOf);
    const codes = sources.flatMap(({ codes }) => codes);
    this.#held = Map.groupBy([...ofKind("bind", codes), ...ofKind("pair", codes)], ({ parts: [key] }) => labelOf(key));
  }

  defines(name: string): boolean {
    return this.#functions.has(name);
  }

  /** Whether the source shows that a call or a field gives more than a yes or a no. */
  givesValue(code: Code): boolean {
    const name = code.kind === "index" ? labelOf(code.parts[1]) : nameOf(code);
    const isKnown = this.defines(name) || (code.kind !== "call" && this.#held.has(name));
    return name !== "" && isKnown && !this.#isBoolean(code, DEEPEST);
  }

  #isBoolean(code: Code, depth: number): boolean {
    if (code.kind === "literal") return typeof code.value === "boolean";
    if (code.kind === "unary") return code.operator === "!";
    if (code.kind === "binary" && COMPARES.test(code.operator)) return true;
    if (depth === 0) return false;
    const isBoolean = (part: Code): boolean => this.#isBoolean(part, depth - 1);
    if (code.kind === "binary") return /^(&&|\|\|)$/.test(code.operator) && code.parts.some(isBoolean);
    if (code.kind === "choice") return code.parts.some((arm) => isBoolean(partsOf(arm)[0]!));
    const name = code.kind === "index" ? labelOf(code.parts[1]) : nameOf(code);
    if (name === "") return false;
    const held = code.kind === "call" ? [] : this.#held.get(name) ?? [];
    return SOUNDS_BOOLEAN.test(name) || (code.kind !== "call" && SOUNDS_LIKE_FLAG.test(name)) ||
      held.some((holder) => isBoolean(partsOf(holder)[1]!)) ||
      (this.#functions.get(name) ?? []).some((callee) =>
        /(->|\):)\s*bool(ean)?\b/.test(callee.header) || resultsOf(callee).some(isBoolean)
      );
  }
}

function labelOf(key: Code): string {
  return key.kind === "literal" ? String(key.value) : nameOf(key);
}

function resultsOf({ parts: [body] }: CodeOf<"function">): Code[] {
  return body.kind === "block" ? ofKind("return", directlyWithin(body)).flatMap(partsOf) : [body];
}
