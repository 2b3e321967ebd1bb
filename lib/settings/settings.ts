// This folder reads a project's `lc.jsonc`, which holds what would otherwise be typed as flags.
import { InputError } from "../errors.ts";
import { parseJsonc } from "../jsonc.ts";
import { StoredFormat } from "../stored.ts";
import { type Settings, SETTINGS_FILE, SETTINGS_FORMAT, SettingsSchema } from "./schema.ts";

const LISTS = ["checks", "carry", "results", "deny", "warn"] as const;

/** For some lists, what refuses a bad entry with an `InputError`. It is told what to call the list. */
export type EntryChecks = Partial<Record<typeof LISTS[number], (name: string, entry: string) => unknown>>;

export function parseSettings(text: string, entryChecks: EntryChecks): Settings {
  const { value, locate } = parseJsonc(text, SETTINGS_FILE);
  const { $schema: _, format: __, ...settings } = new StoredFormat(SETTINGS_FORMAT, SettingsSchema)
    .check(value, locate);
  for (const key of LISTS) {
    for (const [at, entry] of settings[key]?.entries() ?? []) {
      try {
        entryChecks[key]?.(key, entry);
      } catch (error) {
        throw error instanceof InputError
          ? new InputError(`${locate([key, at])}: ${error.message}`, error.hint)
          : error;
      }
    }
  }
  return settings;
}

/** A flag takes the place of a single setting, and adds to a list. */
export function withFlags(settings: Settings, flags: Settings): Settings {
  const { suite = settings.suite, setup = settings.setup, timeout = settings.timeout } = flags;
  const lists = LISTS.map((key) => [key, [...new Set([...settings[key] ?? [], ...flags[key] ?? []])]]);
  return { suite, setup, timeout, ...Object.fromEntries(lists) };
}

/** How the settings `after` ask less of a branch than those `before`. */
export function looserSettings(before: Settings, after: Settings): { key: keyof Settings; what: string }[] {
  const lost = (key: "deny" | "checks"): string[] => before[key]?.filter((entry) => !after[key]?.includes(entry)) ?? [];
  const steps = (suite = ""): string[] => suite.split("&&").map((step) => step.trim());
  const dropsAStep = before.suite !== undefined &&
    steps(before.suite).some((step) => !steps(after.suite).includes(step));
  return [
    ...dropsAStep ? [{ key: "suite" as const, what: `the suite no longer runs \`${before.suite}\`` }] : [],
    ...after.warn?.filter((code) => !before.warn?.includes(code))
      .map((code) => ({ key: "warn" as const, what: `${code} becomes a warning` })) ?? [],
    ...(["deny", "checks"] as const).flatMap((key) =>
      lost(key).map((entry) => ({ key, what: `${entry} is taken out of "${key}"` }))
    ),
  ];
}
