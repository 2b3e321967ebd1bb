import type { LedgerRule } from "../rule.ts";

export const noProvenance: LedgerRule = {
  code: "no-provenance",
  severity: "error",
  summary: "A bulletin gives its evidence, its cause and its publisher",
  why: "Every worker will act on it, so a wrong one has to be traceable. The fields are `evidence`, " +
    "`cause_by` and `published_by`",
  *check({ board, hasContract }) {
    const hint = `Add it to the row${hasContract ? "; `lc board publish` writes whole ones" : ""}`;
    for (const { id, lacks, location } of board?.bulletins ?? []) {
      if (lacks.length === 0) continue;
      const message = `Bulletin ${id ?? "without an id"} lacks ${lacks.join(" and ")}`;
      yield { message, hint, location };
    }
  },
};
