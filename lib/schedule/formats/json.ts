import { InputError, messageOf } from "../../errors.ts";
import { checkNesting } from "../../validate.ts";

/** Parses one JSON document that a program wrote. */
export function parseJson(text: string, name: string): unknown {
  checkNesting(text, `${name}:1`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, position] = /at position (\d+)/.exec(messageOf(error)) ?? [];
    const offset = position ?? (/end of JSON/.test(messageOf(error)) ? text.trimEnd().length : undefined);
    const line = offset === undefined ? "" : `:${text.slice(0, Number(offset)).split("\n").length}`;
    throw new InputError(`${name}${line}: not valid JSON: ${messageOf(error)}`);
  }
}
