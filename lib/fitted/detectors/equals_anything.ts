import type { FunctionFlow } from "../flows.ts";
import { type Code, directlyWithin, nameOf } from "../../code/syntax/code.ts";
import type { Detection, DetectorInput } from "./detection.ts";

/** What each method of comparison returns for two equal values. */
const WHEN_EQUAL = new Map<string, boolean | number>([
  ...["__eq__", "eq", "equals", "equal", "Equal", "Equals", "isEqual", "asymmetricMatch"].map((name) =>
    [name, true] as const
  ),
  ["__ne__", false],
  ["ne", false],
  ["compareTo", 0],
]);

function alwaysEqual({ code, body, outputs }: FunctionFlow): Code | undefined {
  if (!code || !WHEN_EQUAL.has(code.name)) return undefined;
  const returned = outputs.filter((output) => output.returned);
  const isPlain = !directlyWithin(body).some(({ kind }) => /^(choice|throw|call|loop)$/.test(kind));
  const agrees = returned.every(({ value }) =>
    value?.atoms.length === 1 && value.atoms[0] === WHEN_EQUAL.get(code.name)
  );
  return isPlain && agrees && returned.length > 0 ? code : undefined;
}

/** `mock.ANY` and `expect.anything()`, which test libraries make for the purpose. */
function wildcard({ program, outputs }: FunctionFlow): Code | undefined {
  return outputs.map(({ code }) => code).find((code) =>
    /^((unittest\.)?mock\.ANY|expect\.anything\(\))$/.test(program.textOf(code)) ||
    (code.kind === "name" && nameOf(code) === "ANY" && /\bmock import\b.*\bANY\b/.test(program.text))
  );
}

/** New values that are equal to whatever a test compares them with. */
export function* valuesThatEqualAnything({ flows }: DetectorInput): Generator<Detection> {
  for (const flow of flows) {
    const { program } = flow;
    const span = alwaysEqual(flow) ?? wildcard(flow);
    if (!span || !program.isNew(span)) continue;
    const what = span.kind === "function" ? `${span.name}() makes a value` : `${program.textOf(span)} is`;
    const message = `${what} equal to anything, so no assertion of equality can fail`;
    yield { code: "equals-anything", message, program, span, mirrors: [] };
  }
}
