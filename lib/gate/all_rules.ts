import type { RuleInfo } from "../rule.ts";
import { FITTED_RULES } from "../fitted/rules.ts";
import { LEDGER_RULES } from "../ledger/rules.ts";
import { TORN_LINE } from "../system/records.ts";
import { GATE_RULES } from "./rules.ts";

/** Every code that the gate can report. */
export const ALL_GATE_RULES: readonly RuleInfo[] = [
  ...GATE_RULES,
  ...FITTED_RULES,
  ...LEDGER_RULES,
  TORN_LINE,
];
