import { firstStep } from "../next_step.ts";
import { type Rule, withVerdict } from "../rule.ts";

export const notDone: Rule = {
  code: "not-done",
  severity: "error",
  mode: "done",
  summary: "In mode done, no item ends as FAIL or PARTIAL",
  why: "The deliverable is the change, and a description of what is missing is not that",
  *check(audit) {
    for (const { id, standing } of withVerdict(audit, "FAIL", "PARTIAL")) {
      yield {
        id,
        message: `${standing.verdict} does not finish an item in mode done`,
        hint: audit.hasContract
          ? `Run \`${firstStep("done", id)}\`, make the change, then run lc green`
          : "Make the change and append a PASS, or append BLOCKED with the reason",
        location: standing.location,
      };
    }
  },
};
