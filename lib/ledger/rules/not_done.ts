import { firstStep } from "../next_step.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const notDone: LedgerRule = {
  code: "not-done",
  severity: "error",
  mode: "done",
  summary: "In mode done, no item ends as FAIL or PARTIAL",
  why: "The job has to deliver the change, and a description of what is missing does not do that. In mode " +
    "known, such a verdict is a finished answer",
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
