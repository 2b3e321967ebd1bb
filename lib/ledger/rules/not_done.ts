import { firstStep } from "../next_step.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const notDone: LedgerRule = {
  code: "not-done",
  severity: "error",
  mode: "done",
  summary: "In mode done, no item ends as FAIL or PARTIAL",
  why: "The deliverable is the change, and a description of what is missing is not that",
  *check(audit) {
    for (const { id, latest } of withVerdict(audit, "FAIL", "PARTIAL")) {
      yield {
        id,
        message: `${latest.verdict} does not finish an item in mode done`,
        hint: audit.hasContract
          ? `Run \`${firstStep("done", id)}\`, make the change, then run lc green`
          : "Make the change and append a PASS, or append BLOCKED with the reason",
        next: audit.hasContract ? firstStep("done", id) : undefined,
        location: latest.location,
      };
    }
  },
};
