import { CAPSULE_RULES } from "./capsule/rules.ts";
import { GATE_RULE_GROUPS } from "./gate/rules/all.ts";
import type { RuleInfo } from "./rule.ts";
import { SCHEDULE_RULES } from "./schedule/rules.ts";

/** Every finding code, grouped as `docs/rules.md` lists them. */
export const RULE_GROUPS: readonly { title: string; rules: readonly RuleInfo[] }[] = [
  ...GATE_RULE_GROUPS,
  { title: "Capsules", rules: CAPSULE_RULES },
  { title: "Schedules", rules: SCHEDULE_RULES },
];
