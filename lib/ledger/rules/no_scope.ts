import type { LedgerRule } from "../rule.ts";

export const noScope: LedgerRule = {
  code: "no-scope",
  severity: "error",
  summary: "A frozen scope says what the whole job was",
  why: "Without one, three finished items of twenty look like a finished job. Only mode known can opt out, " +
    "with `--scope /dev/null`",
  *check({ scope, scopeWaived, mode }) {
    if (scope || (scopeWaived && mode === "known")) return;
    yield {
      message: scopeWaived ? "Mode done cannot do without a scope" : "No scope says what the whole job was",
      hint: "Write one {id, claim} row for each item before the work, and pass the file as --scope",
    };
  },
};
