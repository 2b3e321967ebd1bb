import type { LedgerRule } from "../rule.ts";

export const scopeHashDiffers: LedgerRule = {
  code: "scope-hash-differs",
  severity: "error",
  summary: "The scope file has the SHA-256 that was noted when it was frozen",
  why: "Otherwise the scope could be rewritten to list only what got done",
  *check({ scopeSha }) {
    if (!scopeSha || scopeSha.expected.toLowerCase() === scopeSha.actual) return;
    yield {
      message: `The scope's SHA-256 is ${scopeSha.actual}, not ${scopeSha.expected}`,
      hint: "Restore the scope as it was frozen",
    };
  },
};
