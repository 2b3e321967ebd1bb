import type { Tick } from "../../result.ts";
import type { Boxes } from "../../ticks/find_boxes.ts";
import type { GateRule } from "../rule.ts";
import { CLAIM_RULES, type ClaimsSeen } from "./evidence.ts";
import { notExamined } from "./not_overfitted.ts";

export interface TicksSeen extends ClaimsSeen, Pick<Boxes, "unread"> {
  ticks: Tick[];
}

/** The rules on a job's claims. Unlike the claim of an item, a box can also be reworded. */
export const TICK_RULES: GateRule<TicksSeen>[] = [
  ...CLAIM_RULES.map((rule): GateRule<TicksSeen> => ({
    ...rule,
    *check(seen) {
      const sources = new Map<string | undefined, string>(seen.ticks.map(({ id, src }) => [id, src]));
      for (const draft of rule.check(seen)) {
        const src = sources.get(draft.id);
        yield src ? { ...draft, hint: `${draft.hint}. Or reword the box at ${src} to say what was done` } : draft;
      }
    },
  })),
  {
    ...notExamined,
    check: ({ unread }) =>
      unread.map(({ location, reason }) => ({
        message: `The boxes of this document were not read: ${reason}`,
        hint: "Check them by hand",
        location,
      })),
  },
];
