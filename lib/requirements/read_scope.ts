import { looseObject, number, optional, string, union, unknown } from "npm:valibot@1.6.0";
import { readText } from "../system/files.ts";
import { parseRecords } from "../system/records.ts";
import { validate } from "../validate.ts";
import type { ScopeItem } from "./missing_from.ts";

const ITEM = looseObject({ id: optional(union([string(), number()]), ""), claim: string(), src: optional(unknown()) });

/** The items of a scope or ledger file. A torn last line is left out, and so shows up as missing. */
export function readScope(path: string): { items: ScopeItem[]; warnings: string[] } {
  const { rows, torn } = parseRecords(readText(path), path);
  const items = rows.map(({ value, location }) => validate(ITEM, value, location));
  return {
    items: items.map(({ id, claim, src }) => ({
      id: String(id),
      claim,
      src: typeof src === "string" ? src : undefined,
    })),
    warnings: torn ? [`${torn.location}: skipped an unfinished last line`] : [],
  };
}
