import { type GenericSchema, type InferOutput, safeParse } from "valibot";
import { InputError } from "./errors.ts";
import { LIMITS } from "./limits.ts";

/** Checks a value, or throws an error that names the field. `location` is `path:line`, or finds it for a field. */
export function validate<S extends GenericSchema>(
  schema: S,
  value: unknown,
  location: string | ((field: (string | number)[]) => string),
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

/** Refuses a stored file that a later release wrote. */
export function checkFormat(stored: unknown, known: number, location: string): void {
  const format = (stored as { format?: unknown } | null)?.format;
  if (typeof format !== "number" || format <= known) return;
  throw new InputError(
    `${location}: format version ${format} is newer than this lc, which reads up to ${known}`,
    "Upgrade lc",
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
