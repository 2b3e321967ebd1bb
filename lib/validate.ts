import {
  description,
  type GenericSchema,
  type InferOutput,
  type ObjectEntries,
  pipe,
  regex,
  safeParse,
  strictObject,
  string,
} from "npm:valibot@1.6.0";
import { InputError } from "./errors.ts";
import { LIMITS } from "./limits.ts";

/** `path:line`, or a function that finds it for a field. */
export type Locator = string | ((field: (string | number)[]) => string);

/** For a file that people write. `meaning` goes into its JSON Schema. */
export const filledText = (meaning: string) => pipe(string(), regex(/\S/, "it is blank"), description(meaning));

/** An object with no other keys. valibot's own message for a stray one is "Expected never". */
export const knownKeys = <E extends ObjectEntries>(entries: E) =>
  strictObject(
    entries,
    ({ expected }) =>
      expected === "never" ? `unknown key, expected one of ${Object.keys(entries).join(", ")}` : "expected an object",
  );

/** Checks a value, or throws an error that names the field. */
export function validate<S extends GenericSchema>(
  schema: S,
  value: unknown,
  location: Locator,
): InferOutput<S> {
  const result = safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = issue.path?.map(({ key }) => key as string | number) ?? [];
  const place = typeof location === "string" ? location : location(field);
  const problem = issue.received === "undefined" ? "it is missing" : issue.message;
  throw new InputError(
    `${place}: cannot use ${field.length > 0 ? `"${field.join(".")}"` : "this value"}: ${problem}`,
  );
}

/** Refuses JSON text that nests past the limit, before a recursive reader meets it. */
export function checkNesting(json: string, location: string): void {
  if (json.length <= LIMITS.nesting) return;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (inString) {
      if (character === "\\") at++;
      else if (character === '"' || character === "\n") inString = false;
    } else if (character === '"') inString = true;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > LIMITS.nesting) {
      throw new InputError(`${location}: nested more than ${LIMITS.nesting} levels deep`);
    }
  }
}
