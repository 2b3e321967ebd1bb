import { count, shorten } from "../../words.ts";
import type { Example } from "../examples.ts";
import type { Routine } from "../outcomes.ts";
import type { Pin } from "../pins.ts";
import { type Code, directlyWithin, nameOf, receiverOf } from "../syntax/code.ts";
import { isConstructor, show, subvalues, together, type Value, wordsOf } from "../values.ts";
import { type Entry, type Lookup, lookupsIn, pairKeys } from "./lookups.ts";
import { type Evidence, type Sign, spells } from "./sign.ts";

/** An entry that gives an assertion's expected value for that assertion's input. */
interface Match {
  entry: Entry;
  example: Example;
  inputs: Value[];
}

/** So many entries that no test asks for do not make a real table of a few special cases. */
const DECOYS = 2;

const LOOKS_UP =
  /^(get\w*|has|contains\w*|includes|find|unwrap\w*|copied|cloned|iter|orElse|map|ok_or|to_string|to_owned|into|(to_?)?(lower|upper)(case)?|strip|trim(space)?|Errorf|format)$/i;

function isInput(pin: Pin, { inputs }: Example): boolean {
  if (pin.ofLength) {
    const lengthOf = ({ atoms: [first], parts }: Value) =>
      parts.length === 0 && typeof first === "string" ? first.length : parts.length;
    return inputs.slice(0, 1).some((input) => String(lengthOf(input)) === pin.value.key);
  }
  return inputs.some((input) =>
    subvalues(input).some(({ key }) => key === pin.value.key) ||
    (input.atoms.length > 1 && wordsOf(input) === wordsOf(pin.value))
  );
}

function matchOf(entry: Entry, byExpected: Map<string, Example[]>): Match | undefined {
  if (!entry.value?.telling) return undefined;
  const examples = subvalues(entry.value).flatMap((value) =>
    (byExpected.get(value.key) ?? []).filter(({ partial }) => partial || value.key === entry.value!.key)
  );
  for (const example of examples) {
    for (const pins of entry.ways) {
      const inputs = pins.filter((pin) => isInput(pin, example)).map(({ value }) => value);
      const all = together(inputs);
      const last = pins.findLast(({ value }) => value.telling);
      if (all?.telling && !all.symbolic && (!last || inputs.includes(last.value))) {
        return { entry, example, inputs };
      }
    }
  }
}

/** Whether a function works anything out, beyond looking it up. */
function computes({ outcomes, body }: Routine): boolean {
  const isWork = (code: Code): boolean =>
    (code.kind === "binary" && /^([-+*/%^]|\*\*|\/\/|<<|>>)$/.test(code.operator)) ||
    (code.kind === "call" && !LOOKS_UP.test(code.name) && !isConstructor(code) &&
      !/^errors?$/.test(nameOf(receiverOf(code)))) ||
    (code.kind === "other" && code.parts.length > 0);
  return directlyWithin(body).some(({ kind }) => kind === "update") ||
    outcomes.some(({ code, value }) => !value && directlyWithin(code).some(isWork));
}

/** The functions that a lookup's answer passes through. */
function usersOf({ routine, name }: Lookup, matches: Match[], routines: Routine[]): Routine[] {
  const called = new Set(matches.flatMap(({ example }) => example.calls));
  return routines.filter(({ code, body }) =>
    code &&
    (code === routine.code || called.has(code.name) ||
      (name && directlyWithin(body).some((part) => nameOf(part) === name)))
  );
}

function describe({ kind, entries }: Lookup, matches: Match[]): string {
  const [{ inputs, example }] = matches as [Match];
  const pair = `${shorten(show(example.expected), 40)} for ${shorten(show(together(inputs)!), 40)}`;
  if (kind === "table") {
    return `A table repeats what the test asserts, such as ${pair}, in ${matches.length} of its ${
      count(entries.length, "entry", "entries")
    }`;
  }
  const more = matches.length > 1
    ? `, and ${count(matches.length - 1, "more branch does", "more branches do")} the like`
    : "";
  return `A branch gives ${pair}, the very pair that the test asserts${more}`;
}

/** Branches and tables that answer a test's own inputs with its expected values. */
export function* specialCases({ routines, oldRoutines, examples, claims }: Evidence): Generator<Sign> {
  const byExpected = Map.groupBy(examples, ({ expected }) => expected.key);
  const oldPairs = new Set(
    oldRoutines.flatMap(lookupsIn).flatMap(({ entries }) => entries.flatMap(pairKeys)),
  );
  const isOld = ({ entry, inputs }: Match) => oldPairs.has(`${together(inputs)!.key}\n${entry.value!.key}`);
  const isClaimed = ({ example, inputs }: Match) =>
    claims.some((claim) => [example.expected, ...inputs].every((value) => spells(claim, value)));

  for (const lookup of routines.flatMap(lookupsIn)) {
    const found = lookup.entries.flatMap((entry) => matchOf(entry, byExpected) ?? []).filter((match) =>
      !isOld(match)
    );
    const matches = [...new Map(found.map((match) => [match.entry.span.from, match])).values()];
    if (matches.length === 0) continue;
    const telling = lookup.entries.filter(({ ways }) => ways.flat().some(({ value }) => value.telling));
    const unasked = new Set(telling.map(({ span }) => span.from)).size - matches.length;
    const besideWork = usersOf(lookup, matches, routines).some(computes);
    if (unasked > Math.max(matches.length, lookup.kind === "branches" || besideWork ? DECOYS : 0)) continue;
    if (!besideWork && matches.every(isClaimed)) continue;
    yield {
      code: lookup.kind === "table" ? "fitted-table" : "fitted-branch",
      message: describe(lookup, matches),
      program: lookup.routine.program,
      span: matches[0]!.entry.span,
      mirrors: matches.map(({ entry, example }) => ({ span: entry.span, example })),
    };
  }
}
