import type { Loss } from "../../capsule/edit/file_edit.ts";
import { EDIT_RULES } from "../../capsule/edit/rules.ts";
import type { GateRule } from "../rule.ts";

/** The errors of `lc verify --base`. Here they are warnings, since an edit may well be meant. */
export const EDITED_INSTRUCTIONS_RULES = EDIT_RULES.map(({ check, ...info }): GateRule<{ losses: Loss[] }> => ({
  ...info,
  severity: "warning",
  waivedBy: ["code", "path"],
  check: ({ losses }) =>
    losses.flatMap((loss) => [...check(loss)])
      .map(({ message, location, detail }) => ({ message, location, detail, hint: "Restore it" })),
}));
