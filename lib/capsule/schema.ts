import * as v from "npm:valibot@1.6.0";
import { filledText as text, knownKeys as object } from "../validate.ts";

/** Version 2 adds the check `keeps`. */
export const CAPSULE_FORMAT = 2;

const EVERY_CHECK = {
  file: v.optional(text('A key of "files"; by default, runtime')),
  else: v.optional(text("What to say when the check fails")),
};

const TEXT_CHECK = {
  ...EVERY_CHECK,
  section: v.optional(text("Look only under this heading, or in the list that these words lead into")),
  in: v.optional(
    v.pipe(v.picklist(["prose", "code", "frontmatter"]), v.description("Look only in this kind of text")),
  ),
};

/** Each kind of check, by the key that names it. */
export const CHECK_SCHEMAS = {
  exists: object({ exists: v.pipe(v.literal(true), v.description("The file is there")), ...EVERY_CHECK }),
  states: object({ states: text("Live prose has this whole sentence"), ...TEXT_CHECK }),
  keeps: object({ keeps: text("This rule, command or setting stands, in any words that ask as much"), ...TEXT_CHECK }),
  guard: object({
    guard: text("Live code has this whole command"),
    before: v.optional(text("The guard comes ahead of this text")),
    within: v.optional(text("The shell condition that the guard is meant to stand under")),
    ...TEXT_CHECK,
  }),
  require: object({ require: text("This regex matches live text"), ...TEXT_CHECK }),
  forbid: object({
    forbid: text("This regex matches nowhere, comments included"),
    except: v.optional(
      v.union([text("A sentence that is excused"), v.array(text("A sentence that is excused"))]),
    ),
    example: v.optional(text("A forbidden text, where none can be derived from the regex")),
    ...TEXT_CHECK,
  }),
  limit: object({
    limit: text("A regex whose first group is the number"),
    min: v.optional(v.number()),
    max: v.optional(v.number()),
    ...TEXT_CHECK,
  }),
};

export type CheckKind = keyof typeof CHECK_SCHEMAS;
export type CheckOf<K extends CheckKind> = v.InferOutput<typeof CHECK_SCHEMAS[K]>;
export type WrittenCheck = CheckOf<CheckKind>;

export const CHECK_KINDS = Object.keys(CHECK_SCHEMAS) as CheckKind[];

/** The kinds that an entry's keys name. A valid check has one. */
export function kindsOf(entry: object): CheckKind[] {
  return CHECK_KINDS.filter((kind) => kind in entry);
}

/** A capsule file. The loader passes `unknown` for a check, and picks its schema by kind for a clearer error. */
export function capsuleSchema<C extends v.GenericSchema>(check: C) {
  return object({
    $schema: v.optional(v.string()),
    format: v.optional(v.picklist([1, CAPSULE_FORMAT])),
    name: v.optional(text("What reports call it; by default, the name of its file or folder")),
    files: v.record(v.string(), text("A path from this file, or from the project root with a leading /")),
    promises: v.pipe(
      v.array(object({
        id: v.union([text("Unique in this capsule"), v.number()]),
        says: v.optional(text("The promise in a few words")),
        checks: v.pipe(v.array(check), v.minLength(1, "a promise needs at least one check")),
      })),
      v.minLength(1, "a capsule needs at least one promise"),
    ),
    red: v.optional(v.array(object({
      promise: v.union([text("The one promise that these files break"), v.number()]),
      files: v.record(v.string(), v.nullable(text("A stand-in for that file; null takes the file away"))),
    }))),
  });
}
