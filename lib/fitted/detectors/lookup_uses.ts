// What the code around a lookup says about it.
import type { FunctionFlow } from "../flows.ts";
import {
  argumentsOf,
  type Code,
  contains,
  directlyWithin,
  nameOf,
  ofKind,
  receiverOf,
  within,
} from "../../code/syntax/code.ts";
import { isConstructor, together } from "../values.ts";
import type { Lookup } from "./lookups.ts";
import type { MirroredEntry } from "./matches.ts";

const ARITHMETIC = /^([-+*/%^&]|\*\*|\/\/|<<|>>)$/;
const DIVISION = /^([/%&]|\/\/|>>)$/;
const LOOKS_UP =
  /^(get\w*|has\w*|contains\w*|includes|find\w*|filter|unwrap\w*|expect|copied|cloned|(into_)?iter|stream|items|or_?else\w*|map(_or)?|ok_or\w*|to_string|to_owned|into|as_str|(to_?)?(lower|upper)(case)?|strip|trim(space)?|Errorf|format)$/i;

function operations(codes: Code[], operators: RegExp): Code[] {
  return ofKind("binary", codes).filter(({ operator }) => operators.test(operator));
}

function mentions(code: Code, names: Set<string>): boolean {
  return within(code).some((part) => names.has(nameOf(part)));
}

/** The functions that a lookup's answer passes through. */
export function usersOf({ flow, name }: Lookup, matches: MirroredEntry[], flows: FunctionFlow[]): FunctionFlow[] {
  const called = new Set(matches.flatMap(({ example }) => example.calls));
  const reads = (body: Code) => name !== undefined && directlyWithin(body).some((part) => nameOf(part) === name);
  return flows.filter(({ code, body }) => code && (code === flow.code || called.has(code.name) || reads(body)));
}

/** Whether a function works anything out, beyond looking it up. */
export function computes({ outputs, body }: FunctionFlow): boolean {
  const isWork = (code: Code): boolean =>
    (code.kind === "binary" && ARITHMETIC.test(code.operator)) ||
    (code.kind === "call" && !LOOKS_UP.test(code.name) && !isConstructor(code)) ||
    (code.kind === "other" && code.parts.length > 0);
  return directlyWithin(body).some(({ kind }) => kind === "update") ||
    outputs.some(({ code, value }) => !value && directlyWithin(code).some(isWork));
}

/** Like 0 and 1, a 2 is where a recurrence starts. */
export function isBaseCase({ inputs }: MirroredEntry, { code, body }: FunctionFlow): boolean {
  const repeats = (part: Code) =>
    /^(loop|update)$/.test(part.kind) || (part.kind === "call" && part.name === code?.name);
  return together(inputs)?.key === "2" && directlyWithin(body).some(repeats);
}

/** A rate or unit that is multiplied by another input, which the test made 1 or 100 for a round result. */
export function isFactor(
  { entry, example, inputs }: MirroredEntry,
  { flow, name }: Lookup,
  users: FunctionFlow[],
): boolean {
  const isOtherNumber = ({ atoms, key }: typeof inputs[number]) =>
    atoms.length === 1 && typeof atoms[0] === "number" && !inputs.some((input) => input.key === key);
  if (!example.inputs.some(isOtherNumber)) return false;
  const names = new Set(
    [name, flow.code?.name].filter((each): each is string => !!each && !example.calls.includes(each)),
  );
  return users.some(({ body, program }) => {
    const holds = (code: Code) =>
      mentions(code, names) ||
      (program === flow.program && contains(code, { from: entry.span.to - 1, to: entry.span.to }));
    const codes = directlyWithin(body);
    for (const { parts: [target, value] } of ofKind("bind", codes)) {
      if (holds(value)) within(target).map(nameOf).filter(Boolean).forEach((each) => names.add(each));
    }
    return operations(codes, /^[*/]$/).some(holds);
  });
}

/** Whether a lookup goes by a remainder or quotient, such as a last digit: a rule for all numbers. */
export function goesByDivision({ entry }: MirroredEntry, { name }: Lookup, users: FunctionFlow[]): boolean {
  return users.some(({ body }) => {
    const codes = directlyWithin(body);
    const divides = (code: Code) => operations(within(code), DIVISION).length > 0;
    const divided = new Set(
      ofKind("bind", codes).filter(({ parts }) => parts[1].kind === "binary" && divides(parts[1])).map((
        { parts },
      ) => nameOf(parts[0])),
    );
    const keys = codes.flatMap((code) => {
      const [table, key] = code.kind === "index"
        ? code.parts
        : code.kind === "call"
        ? [receiverOf(code), ...argumentsOf(code)]
        : [];
      return table && key && (name ? nameOf(table) === name : contains(table, entry.span)) ? key : [];
    });
    const items = entry.pins.flatMap(({ subject }) => subject ?? []);
    const asked = items.length > 0 ? items : keys;
    return asked.length > 0 && asked.every((code) => divides(code) || mentions(code, divided));
  });
}
