import { type Loosening, newLineWith } from "../../loosening/loosening.ts";
import { type Settings, SETTINGS_FILE } from "../../settings/schema.ts";
import { looserSettings } from "../../settings/settings.ts";
import type { ScratchPlan } from "../plan.ts";
import { checkLoosened } from "../rules/weakened_checks.ts";
import type { Stage } from "../stage.ts";

/** A branch is judged by base's `lc.jsonc`, and what it takes out of that file would be gone for the next one. */
export const loosenedSettings: Stage<ScratchPlan & { settings: Record<"base" | "head", Settings> }, Loosening[]> = {
  always: true,
  async observe({ settings, scratch: { runner: { trees }, base, head } }) {
    const looser = looserSettings(settings.base, settings.head);
    if (looser.length === 0) return undefined;
    const [before = "", after = ""] = await Promise.all(
      [base, head].map(async (tree) => (await trees.read(tree, [SETTINGS_FILE])).get(SETTINGS_FILE)),
    );
    return looser.map(({ key, what }) => ({ path: SETTINGS_FILE, line: newLineWith(before, after, key), what }));
  },
  rules: [checkLoosened],
};
