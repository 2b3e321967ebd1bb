import type { GenericSchema, InferInput, InferOutput } from "npm:valibot@1.6.0";
import { InputError } from "./errors.ts";
import { type JsoncDocument, parseJsonc } from "./jsonc.ts";
import { exists, readText, writeAtomic } from "./system/files.ts";
import { displayPath } from "./system/paths.ts";
import { type Locator, validate } from "./validate.ts";

/** A later release wrote the file. */
export class NewerFormat extends InputError {}

/** One kind of stored JSON: its newest format version, and a schema that takes every released version. */
export class StoredFormat<S extends GenericSchema> {
  readonly #version: number;
  readonly #schema: S;

  constructor(version: number, schema: S) {
    this.#version = version;
    this.#schema = schema;
  }

  /** Checks a value that has been parsed already, such as one row of a file. */
  check(value: unknown, location: Locator): InferOutput<S> {
    const format = (value as { format?: unknown } | null)?.format;
    if (typeof format === "number" && format > this.#version) {
      const place = typeof location === "string" ? location : location(["format"]);
      throw new NewerFormat(
        `${place}: format version ${format} is newer than this lc, which reads up to ${this.#version}`,
        "Upgrade lc",
      );
    }
    return validate(this.#schema, value, location);
  }

  /** Reads a file, and also gives it as it was written, with the line of each field. */
  open(path: string, limit?: number): { stored: InferOutput<S>; document: JsoncDocument } {
    const document = parseJsonc(readText(path, limit), displayPath(path));
    return { stored: this.check(document.value, document.locate), document };
  }

  /** Reads a file, where there is one. */
  read(path: string): InferOutput<S> | undefined {
    return exists(path) ? this.open(path).stored : undefined;
  }

  text(value: InferInput<S> & object): string {
    return `${JSON.stringify({ format: this.#version, ...value }, null, 2)}\n`;
  }

  write(path: string, value: InferInput<S> & object): void {
    writeAtomic(path, this.text(value));
  }
}
