import type { LedgerRule } from "../rule.ts";

export const noOracle: LedgerRule = {
  code: "no-oracle",
  severity: "error",
  mode: "done",
  summary: "In mode done, an oracle checks the job as a whole",
  why: "Without one the gate would run nothing, and pass on the worker's word",
  *check({ hasOracle }) {
    if (hasOracle) return;
    yield {
      message: "No oracle checks the job as a whole",
      hint: "Pass --oracle-cmd with the check that has to be green",
    };
  },
};
