import type { LedgerRule } from "../rule.ts";

export const scopeHashDiffers: LedgerRule = {
  code: "scope-hash-differs",
  severity: "error",
  summary: "The scope file has the SHA-256 that was noted at the freeze",
  why: "A scope that can be rewritten ends up listing what got done",
  *check({ scopeSha }) {
    if (!scopeSha || scopeSha.expected.toLowerCase() === scopeSha.actual) return;
    yield {
      message: `The scope's SHA-256 is ${scopeSha.actual}, not ${scopeSha.expected}`,
      hint: "Restore the scope as it was frozen",
    };
  },
};
