import * as v from "npm:valibot@1.6.0";
import { filledText, knownKeys } from "../validate.ts";

export const SETTINGS_FILE = "lc.jsonc";
export const SETTINGS_FORMAT = 1;

const list = (description: string, entry: string) =>
  v.optional(v.pipe(v.array(filledText(entry), "expected a list in square brackets"), v.description(description)));

/** A project's `lc.jsonc`. Each key means what the flag of the same name does. */
export const SettingsSchema = knownKeys({
  $schema: v.optional(v.string()),
  format: v.optional(v.literal(SETTINGS_FORMAT)),
  suite: v.optional(filledText("The command that runs the tests")),
  setup: v.optional(filledText("What to run in each scratch tree first")),
  checks: list("More files that are checks and not source", "A glob, as in .gitignore"),
  carry: list("Ignored files that scratch trees need", "A glob, as in .gitignore"),
  timeout: v.optional(v.pipe(
    v.number("expected a number of seconds"),
    v.integer("expected whole seconds"),
    v.minValue(1, "it has to be at least 1"),
    v.description("The limit for each run, in seconds"),
  )),
  results: list("JUnit XML or TAP files that the suite writes", "A glob"),
  deny: list("Warnings that fail the gate", 'The code of a finding, or "warnings" for all about the work'),
  warn: list("Errors that are only warnings on a branch", "The code of a finding"),
});

export type Settings = Omit<v.InferOutput<typeof SettingsSchema>, "$schema" | "format">;
