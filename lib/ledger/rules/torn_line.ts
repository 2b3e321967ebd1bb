import type { LedgerRule } from "../rule.ts";

export const TORN_MESSAGE = "Skipped an unfinished last line";

export const tornLine: LedgerRule = {
  code: "torn-line",
  severity: "warning",
  advisory: true,
  summary: "A record file ends with a whole line",
  why: "A writer that was killed can leave half a record. It was never acknowledged, so readers skip it",
  check: ({ torn }) =>
    torn.map((location) => ({
      message: TORN_MESSAGE,
      hint: "Repeat the step that was cut off; the next append moves the line to a .torn file",
      location,
    })),
};
