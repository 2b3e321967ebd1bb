import { count, listSome } from "../../words.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const tooManyBlocked: LedgerRule = {
  code: "too-many-blocked",
  severity: "error",
  summary: "No more items are BLOCKED than were allowed",
  why: "A worker can declare any item blocked, so a person sets the limit",
  *check(audit) {
    const ids = withVerdict(audit, "BLOCKED").map(({ id }) => id);
    if (ids.length <= audit.allowBlocked) return;
    const allow = `--allow-blocked ${ids.length}`;
    yield {
      id: ids.length === 1 ? ids[0] : undefined,
      message: `${count(ids.length, "item")} blocked, with ${audit.allowBlocked} allowed: ${listSome(ids)}`,
      hint: audit.hasContract
        ? `Finish the work, or ask a person to run \`lc amend ${allow} --reason <why>\` in a terminal`
        : `Finish the work, or ask a person whether to pass ${allow}`,
    };
  },
};
