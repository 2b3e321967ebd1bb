import { InputError } from "../errors.ts";
import type { Row } from "../system/records.ts";

/**
 * Reads the fields of a row that a person, an agent or another tool wrote. It is lenient where the meaning is
 * plain: a number for text, one value for a list, null or a blank for nothing. A missing field is the
 * rules' business; a field of a shape that means nothing is bad input.
 */
export class Fields {
  readonly #row: Row;

  constructor(row: Row) {
    this.#row = row;
  }

  get location(): string {
    return this.#row.location;
  }

  has(name: string): boolean {
    return (this.#row.value[name] ?? undefined) !== undefined;
  }

  text(name: string): string | undefined {
    const value = this.#row.value[name];
    if (value === undefined) return undefined;
    if (typeof value === "string") return value.trim() || undefined;
    return (Array.isArray(value) ? this.list(name).join("; ") : this.#scalar(value, name)) || undefined;
  }

  /** Text in upper case, as verdict words compare. */
  word(name: string): string | undefined {
    return this.text(name)?.toUpperCase();
  }

  /** Blank entries are kept, as empty text. */
  list(name: string): string[] {
    const value = this.#row.value[name];
    if (value === undefined) return [];
    if (Array.isArray(value)) return value.map((entry) => this.#scalar(entry, name));
    const single = this.#scalar(value, name);
    return single ? [single] : [];
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    return Number.isFinite(Number(text)) ? Number(text) : this.#refuse(name, "a number");
  }

  flag(name: string): boolean {
    return this.word(name) === "TRUE";
  }

  /** An object of named values, each as text; of a value that is itself an object, its `verdict`. */
  named(name: string): Record<string, string> {
    const value = this.#row.value[name];
    if (value === undefined || value === null) return {};
    if (typeof value !== "object" || (Array.isArray(value) && value.length > 0)) {
      this.#refuse(name, "an object");
    }
    const entries = Object.entries(value).map((
      [key, entry],
    ) => [key, this.#scalar(entry?.verdict ?? entry, name)]);
    return Object.fromEntries(entries);
  }

  #scalar(value: unknown, name: string): string {
    if (typeof value === "string") return value.trim();
    if (value === undefined || value === null) return "";
    return typeof value === "object" ? this.#refuse(name, "text") : String(value);
  }

  #refuse(name: string, expected: string): never {
    throw new InputError(`${this.location}: cannot use "${name}": expected ${expected}`, "Fix that line");
  }
}
