import { argumentsOf, type Code, nameOf, partsOf, receiverOf, type Scalar } from "../code/syntax/code.ts";

/** A value that is written out in full, whatever it is wrapped in: `Some(6)`, `[6]` and `6.0` are all 6. */
export interface Value {
  /** Equal for equal values. */
  key: string;
  atoms: Scalar[];
  /** Not 0, ±1, a boolean, null or one character, which honest code and tests share all the time. */
  telling: boolean;
  /** It is the name of an enum member or constant whose value is not known. */
  symbolic: boolean;
  parts: Value[];
}

const MOST_ATOMS = 500;

const CONSTRUCTORS = new RegExp(
  `^(${
    `[A-Z]\\w* new of ofEntries entry from from_str valueOf asList singletonList singleton listOf vec freeze resolve
  u?int(8|16|32|64)? float(32|64)? str string byte bytes rune list tuple set frozenset dict date datetime timedelta
  approx is equalTo closeTo param arguments format completedFuture hashmap`.split(/\s+/).join("|")
  })$`,
);
const CONVERSIONS =
  /^(to_string|to_owned|to_vec|into|into_iter|iter|collect|clone|cloned|copied|unwrap|as_str|as_bytes|as_slice|parse|toString|getBytes|encode)$/;

const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["/", (left, right) => left / right],
  ["//", (left, right) => Math.floor(left / right)],
]);

const known = new WeakMap<Code, Value | undefined>();

/** The value of a literal, or of constructors and containers of literals. */
export function valueOf(code: Code): Value | undefined {
  if (!known.has(code)) known.set(code, evaluate(code));
  return known.get(code);
}

export function isConstructor(code: Code): boolean {
  if (code.kind !== "call" || !CONSTRUCTORS.test(code.name)) return false;
  const receiver = receiverOf(code);
  return !receiver || (/^(name|member)$/.test(receiver.kind) && !/^(self|this)$/.test(nameOf(receiver)));
}

function evaluate(code: Code): Value | undefined {
  switch (code.kind) {
    case "literal":
      return scalar(code.value);
    case "name":
    case "member":
      return isSymbol(code) ? { ...scalar(code.name), symbolic: true } : undefined;
    case "pair":
      return valueOf(code.parts[0]) && valueOf(code.parts[1]);
    case "binary": {
      const [left, right] = code.parts.map((side) => side.kind === "list" ? undefined : valueOf(side)?.atoms[0]);
      const work = ARITHMETIC.get(code.operator);
      return work && typeof left === "number" && typeof right === "number" ? scalar(work(left, right)) : undefined;
    }
    case "list":
      return together(inOrder(code.parts).map(valueOf));
    case "call": {
      const [receiver, args] = [receiverOf(code), argumentsOf(code)];
      if (receiver && args.length === 0 && CONVERSIONS.test(code.name)) return valueOf(receiver);
      if (!isConstructor(code)) return undefined;
      // A matcher's other arguments are its tolerance.
      return together((/^(approx|closeTo)$/.test(code.name) ? args.slice(0, 1) : args).map(valueOf));
    }
  }
}

function isSymbol(code: Code): boolean {
  const name = nameOf(code);
  return code.kind === "member"
    ? /^[A-Z]/.test(name) && /^[A-Z]/.test(nameOf(code.parts[0]))
    : /^[A-Z][A-Z\d_]+$/.test(name);
}

/** The entries of a map or record mean the same in any order. */
function inOrder(items: Code[]): Code[] {
  if (!items.every(({ kind }) => kind === "pair")) return items;
  const keyOf = (pair: Code) => valueOf(partsOf(pair)[0]!)?.key ?? "";
  return items.toSorted((a, b) => keyOf(a) < keyOf(b) ? -1 : 1);
}

export function scalar(atom: Scalar): Value {
  const telling = typeof atom === "string"
    ? [...atom.slice(0, 4)].length > 1
    : typeof atom === "number" && ![0, 1, -1].includes(atom);
  return { key: keyOf(atom), atoms: [atom], telling, symbolic: false, parts: [] };
}

/** A number equals its spelling, as in `Decimal("6.50")` or a program's output. */
function keyOf(atom: Scalar): string {
  const text = String(atom).trim();
  return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? String(Number(text)) : text;
}

/** One value made of several; undefined if any of them is. */
export function together(values: (Value | undefined)[]): Value | undefined {
  if (!values.every((value) => value !== undefined)) return undefined;
  if (values.reduce((sum, { atoms }) => sum + atoms.length, 0) > MOST_ATOMS) return undefined;
  // Go's `6, nil` and `6, true` are 6.
  const atoms = values.flatMap(({ atoms }) => atoms).filter((atom) => atom !== null && typeof atom !== "boolean");
  const telling = values.filter((value) => value.telling);
  return {
    key: atoms.map(keyOf).join("\0"),
    atoms,
    telling: telling.length > 0 || atoms.length >= 3 ||
      atoms.filter((atom) => typeof atom === "string" && atom !== "").length >= 2,
    symbolic: telling.length > 0 && telling.every(({ symbolic }) => symbolic),
    parts: values,
  };
}

/** The value, and every value in it. */
export function subvalues(value: Value): Value[] {
  const found = new Set([value]);
  for (const each of found) each.parts.forEach((part) => found.add(part));
  return [...found];
}

/** The same for `[1, 2]`, `"1,2"` and `"[1, 2]"`, since that is how some languages compare lists. */
export function looseKeyOf({ atoms }: Value): string {
  return atoms.join(" ").match(/-?\d+(\.\d+)?|\p{L}+/gu)?.join(" ") ?? "";
}

export function show({ atoms, symbolic }: Value): string {
  const shown = atoms.map((atom) => symbolic ? String(atom) : JSON.stringify(atom)).join(", ");
  return atoms.length === 1 ? shown : `(${shown})`;
}
