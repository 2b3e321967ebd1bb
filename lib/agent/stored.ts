import * as v from "valibot";
import { parseJsonc } from "../jsonc.ts";
import { exists, readText, writeAtomic } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { checkFormat, validate } from "../validate.ts";

const FORMAT = 1;

/** Reads a small JSON file that `writeStored` wrote, where there is one. */
export function readStored<S extends v.GenericSchema>(path: string, schema: S): v.InferOutput<S> | undefined {
  if (!exists(path)) return undefined;
  const { value, locate } = parseJsonc(readText(path), displayPath(path));
  checkFormat(value, FORMAT, locate(["format"]));
  return validate(schema, value, locate);
}

export function storedText(value: object): string {
  return `${JSON.stringify({ format: FORMAT, ...value }, null, 2)}\n`;
}

export function writeStored(path: string, value: object): void {
  writeAtomic(path, storedText(value));
}
