import type { Example } from "../examples.ts";
import type { Pin } from "../pins.ts";
import { looseKeyOf, subvalues, type Value } from "../values.ts";
import type { LookupEntry } from "./lookups.ts";

/** An entry that gives an assertion's expected value for that assertion's input. */
export interface MirroredEntry {
  entry: LookupEntry;
  example: Example;
  /** What the entry asks for and the assertion passes. */
  inputs: Value[];
}

function lengthOf({ atoms: [first], parts }: Value): number {
  return parts.length === 0 && typeof first === "string" ? first.length : parts.length;
}

/** A pin is an input of an assertion if they share one of these keys. */
function keysOfPin({ ofLength, value }: Pin): string[] {
  return ofLength ? [`length ${value.key}`] : [`value ${value.key}`, `words ${looseKeyOf(value)}`];
}

function keysOfInputs({ inputs }: Example): Set<string> {
  return new Set([
    ...inputs.slice(0, 1).map((input) => `length ${lengthOf(input)}`),
    ...inputs.flatMap(subvalues).map(({ key }) => `value ${key}`),
    ...inputs.filter(({ atoms }) => atoms.length > 1).map((input) => `words ${looseKeyOf(input)}`),
  ]);
}

/** Whether a value is what an assertion expects, or has it as the field that the assertion looks at. */
export function answers(value: Value, { expected, partial }: Example): boolean {
  return expected.telling &&
    (partial ? subvalues(value) : [value]).some(({ key, symbolic }) =>
      key === expected.key && symbolic === expected.symbolic
    );
}

/** Gives a function that finds the assertion which an entry mirrors. */
export function matcherFor(examples: Example[]): (entry: LookupEntry) => MirroredEntry | undefined {
  const rows = examples.filter(({ expected }) => expected.telling).flatMap((example) => {
    const keys = keysOfInputs(example);
    return [...keys].map((key) => ({ pair: `${key}\n${example.expected.key}`, example, keys }));
  });
  const byPair = Map.groupBy(rows, ({ pair }) => pair);
  return (entry) => {
    const { value, pins, derived = [] } = entry;
    if (!value?.telling) return undefined;
    // A further condition on a computed value follows from the input, and must not hide the one on the input itself.
    const telling = pins.filter((pin) => pin.value.telling);
    const nearest = telling.slice(Math.max(0, telling.findLastIndex((pin) => !derived.includes(pin)))).toReversed();
    const pairs = nearest.flatMap(keysOfPin).flatMap((key) => subvalues(value).map((part) => `${key}\n${part.key}`));
    for (const { example, keys } of pairs.flatMap((pair) => byPair.get(pair) ?? [])) {
      const inputs = pins.filter((pin) => keysOfPin(pin).some((key) => keys.has(key))).map((pin) => pin.value);
      const isEcho = value.symbolic && inputs.some(({ key }) => key === value.key);
      const isLiteral = inputs.some(({ telling, symbolic }) => telling && !symbolic);
      if (isLiteral && !isEcho && answers(value, example)) return { entry, example, inputs };
    }
  };
}
