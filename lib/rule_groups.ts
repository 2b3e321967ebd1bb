import { EDIT_RULES } from "./capsule/edit/rules.ts";
import { CAPSULE_RULES } from "./capsule/rules.ts";
import type { RuleInfo } from "./rule.ts";
import { FITTED_RULES } from "./fitted/rules.ts";
import { GATE_RULES } from "./gate/rules.ts";
import { LEDGER_RULES } from "./ledger/rules.ts";
import { SCHEDULE_RULES } from "./schedule/rules.ts";
import { TORN_LINE } from "./system/records.ts";

/** Every finding code, grouped as `docs/rules.md` lists them. */
export const RULE_GROUPS: readonly { title: string; rules: readonly RuleInfo[] }[] = [
  { title: "The seal, and questions 1 to 3", rules: GATE_RULES },
  { title: "Question 4", rules: FITTED_RULES },
  { title: "Records and the board", rules: [...LEDGER_RULES, TORN_LINE] },
  { title: "Edits to skills and commands", rules: EDIT_RULES },
  { title: "Capsules", rules: CAPSULE_RULES },
  { title: "Schedules", rules: SCHEDULE_RULES },
];
