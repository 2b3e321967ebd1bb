import { listSome } from "../../words.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const lensFailed: LedgerRule = {
  code: "lens-failed",
  severity: "error",
  summary: "PASS needs every lens of its panel to pass",
  why: "Each lens asks another question, so one that fails is a finding and not a minority vote",
  *check(audit) {
    for (const { id, latest: { lenses, location } } of withVerdict(audit, "PASS")) {
      const failed = Object.keys(lenses).filter((name) => !/^(pass|true)$/i.test(lenses[name]!));
      if (failed.length === 0) continue;
      yield {
        id,
        message: `PASS, although a lens did not pass: ${listSome(failed)}`,
        hint: "Mend what the lens found and ask it again, or record the item as not passed",
        location,
      };
    }
  },
};
