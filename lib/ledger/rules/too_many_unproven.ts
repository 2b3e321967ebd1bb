import { shellQuote } from "../../shell.ts";
import { count, listSome } from "../../words.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const tooManyUnproven: LedgerRule = {
  code: "too-many-unproven",
  severity: "error",
  mode: "done",
  summary: "No more items rest on --already, --preserves or --check-only than were allowed",
  why: "No check was seen to fail for these items, so a job that has many of them proves little",
  *check(audit) {
    const ids = withVerdict(audit, "PASS").filter(({ latest }) => latest.excuse).map(({ id }) => id);
    if (audit.allowUnproven === undefined || ids.length <= audit.allowUnproven) return;
    yield {
      message: `${count(ids.length, "item")} never seen to fail, with ${audit.allowUnproven} allowed: ${listSome(ids)}`,
      hint: `Give one a check that fails on the old source with \`lc green ${shellQuote(ids.at(-1)!)} -- <check>\`, ` +
        `or ask a person to run \`lc amend --allow-unproven ${ids.length} --reason <why>\` in a terminal`,
    };
  },
};
