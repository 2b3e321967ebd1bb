import { listSome } from "../../words.ts";
import { type LedgerRule, withVerdict } from "../rule.ts";

export const lensFailed: LedgerRule = {
  code: "lens-failed",
  severity: "error",
  summary: "A PASS needs every one of its lenses to pass",
  why: "A lens is one of several questions that were asked about an item, such as security. Each asks " +
    "something else, so the others cannot outvote it. Any other word than PASS counts as a failure",
  *check(audit) {
    for (const { id, latest: { lenses, location } } of withVerdict(audit, "PASS")) {
      const failed = Object.keys(lenses).filter((name) => !/^(pass|true)$/i.test(lenses[name]!));
      if (failed.length === 0) continue;
      yield {
        id,
        message: `PASS, although a lens did not pass: ${listSome(failed)}`,
        hint: "Fix what the lens found and ask it again, or record the item as not passed",
        location,
      };
    }
  },
};
