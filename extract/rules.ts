import type { ExtractionRule } from "./rule.ts";
import { constant } from "./rules/constant.ts";
import { gateLabel } from "./rules/gate_label.ts";
import { identified } from "./rules/identified.ts";
import { listed } from "./rules/listed.ts";
import { obligation } from "./rules/obligation.ts";
import { scenario } from "./rules/scenario.ts";
import { story } from "./rules/story.ts";
import { tableRow } from "./rules/table_row.ts";
import { taskBox } from "./rules/task_box.ts";

/** The first rule that reads a passage has it, so the author's explicit marks come before grammar. */
export const RULES: readonly ExtractionRule[] = [
  taskBox,
  gateLabel,
  identified,
  scenario,
  constant,
  story,
  listed,
  tableRow,
  obligation,
];
