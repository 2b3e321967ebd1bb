import { count } from "../../words.ts";
import type { LedgerRule } from "../rule.ts";

export const countDiffers: LedgerRule = {
  code: "count-differs",
  severity: "error",
  summary: "The scope has as many items as its source",
  why: "Only a count from outside the list can show that an item was never listed. The count of " +
    "`--scope-count-cmd` is the last integer that it prints",
  *check({ scope, scopeWaived, items, expectedCount, recount }) {
    if (!scope && !scopeWaived) return;
    const { length } = scope ?? items;
    const has = `The ${scope ? "scope" : "ledger"} has ${count(length, "item")}`;
    const hint = "Compare the scope with its source, for instance with `lc extract <source> --against <scope>`";
    if (expectedCount !== undefined && expectedCount !== length) {
      yield { message: `${has}, and the expected count is ${expectedCount}`, hint };
    } else if (recount && "problem" in recount) {
      yield {
        message: `The recount \`${recount.command}\` ${recount.problem}`,
        detail: recount.output || undefined,
        hint: "Give --scope-count-cmd a command that succeeds and prints the count last",
      };
    } else if (recount && recount.count !== length) {
      yield { message: `${has}, and the recount gives ${recount.count}`, hint };
    }
  },
};
