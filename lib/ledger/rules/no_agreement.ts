import { type LedgerRule, withVerdict } from "../rule.ts";

export const noAgreement: LedgerRule = {
  code: "no-agreement",
  severity: "error",
  summary: "With --require-agreement K, a judgement was repeated K times with one result",
  why: 'A judgement is an item with `"check": "judgement"`, which a person or a model has to assess. Repeats ' +
    "that disagree show that the question is ambiguous",
  *check(audit) {
    const needed = audit.requireAgreement;
    if (needed === undefined) return;
    const record = audit.hasContract ? `--agreement ${needed}/${needed}` : '"k" and "agreement"';
    for (const { id, judgement, latest } of withVerdict(audit, "PASS", "FAIL", "PARTIAL")) {
      const { k, agreement, location } = latest;
      if (!(judgement || latest.judgement) || (k !== undefined && k >= needed && agreement === k)) continue;
      const found = k === undefined || agreement === undefined ? "none is recorded" : `it has ${agreement} of ${k}`;
      yield {
        id,
        message: `A judgement needs ${needed} or more repeats that all agree, and ${found}`,
        hint: `Sharpen the question, repeat it, and record it with ${record}`,
        location,
      };
    }
  },
};
