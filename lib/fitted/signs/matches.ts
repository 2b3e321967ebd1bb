import type { Example } from "../examples.ts";
import type { Pin } from "../pins.ts";
import { subvalues, type Value, wordsOf } from "../values.ts";
import type { Entry } from "./lookups.ts";

/** An entry that gives an assertion's expected value for that assertion's input. */
export interface Match {
  entry: Entry;
  example: Example;
  /** What the entry asks for and the assertion passes. */
  inputs: Value[];
}

function lengthOf({ atoms: [first], parts }: Value): number {
  return parts.length === 0 && typeof first === "string" ? first.length : parts.length;
}

function isInput({ ofLength, value }: Pin, { inputs }: Example): boolean {
  if (ofLength) return inputs.length > 0 && String(lengthOf(inputs[0]!)) === value.key;
  return inputs.some((input) =>
    subvalues(input).some(({ key }) => key === value.key) ||
    (input.atoms.length > 1 && wordsOf(input) === wordsOf(value))
  );
}

/** Whether a value is what an assertion expects, or has it as the field that the assertion looks at. */
export function answers(value: Value, { expected, partial }: Example): boolean {
  return expected.telling &&
    (partial ? subvalues(value) : [value]).some(({ key, symbolic }) =>
      key === expected.key && symbolic === expected.symbolic
    );
}

export function matchOf(entry: Entry, byExpected: Map<string, Example[]>): Match | undefined {
  const { value, pins } = entry;
  if (!value?.telling) return undefined;
  const nearest = pins.findLast((pin) => pin.value.telling);
  for (const example of subvalues(value).flatMap(({ key }) => byExpected.get(key) ?? [])) {
    if (!nearest || !isInput(nearest, example) || !answers(value, example)) continue;
    const inputs = pins.filter((pin) => isInput(pin, example)).map((pin) => pin.value);
    const isEcho = value.symbolic && inputs.some(({ key }) => key === value.key);
    if (!isEcho && inputs.some(({ telling, symbolic }) => telling && !symbolic)) {
      return { entry, example, inputs };
    }
  }
}
