import * as v from "npm:valibot@1.6.0";
import { InputError } from "../../errors.ts";
import { parseRecords } from "../../system/records.ts";
import { validate } from "../../validate.ts";
import type { Scan } from "../scan.ts";

const Label = v.nullish(v.pipe(
  v.union([v.string(), v.number()], "expected text or a number"),
  v.transform((label) => String(label).trim()),
));

const Row = v.object({
  id: Label,
  rule: Label,
  message: v.pipe(v.string(), v.trim(), v.nonEmpty("it is empty")),
  path: v.nullish(v.string()),
  line: v.pipe(Label, v.check((line) => /^\d{0,9}$/.test(line ?? ""), "expected a line number")),
});

/** Reads one `{id?, rule?, message, path?, line?}` a line. */
export function readJsonl(text: string, name: string): Scan {
  const { rows, torn } = parseRecords(text, name);
  if (torn) throw new InputError(`${torn.location}: not valid JSON, or cut off`);
  return {
    sightings: rows.map(({ value, location }) => {
      const { id, rule, message, path, line } = validate(Row, value, location);
      return {
        key: id || undefined,
        rule: rule || undefined,
        message,
        path: path || undefined,
        line: Number(line) || undefined,
      };
    }),
  };
}
