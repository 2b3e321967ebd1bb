import { type LedgerRule, withVerdict } from "../rule.ts";

export const nothingDelivered: LedgerRule = {
  code: "nothing-delivered",
  severity: "error",
  mode: "done",
  summary: "In mode done, at least one item was really delivered",
  why: "A job in which every item is blocked, or was already there, changed nothing",
  *check(audit) {
    const { items, hasContract } = audit;
    const passed = withVerdict(audit, "PASS");
    if (passed.length + withVerdict(audit, "BLOCKED").length < items.length || items.length === 0) return;
    // With a contract, the allowance for unproven items decides.
    if (passed.some(({ latest }) => hasContract || !latest.noChange)) return;
    if (items.length > audit.allowBlocked && passed.length === 0) return;
    yield {
      message: "No item was delivered: each is blocked or needed no change",
      hint: "Do the work; or, if the job was to find out, run it in mode known",
    };
  },
};
