import type { RuleInfo } from "../rule.ts";

const RULES = {
  "capsule-file-missing": {
    severity: "error",
    summary: "Every file that a capsule checks is there",
    why: "A command whose document, bridge or router is gone keeps none of its promises",
  },
  "promise-not-stated": {
    severity: "error",
    summary: "A pinned sentence stands whole in live prose",
    why: "A model follows what is written. A hedge, an exception or a move into a comment takes the promise back",
  },
  "guard-broken": {
    severity: "error",
    summary: "A pinned command stands whole in live code, ahead of what it guards",
    why: "One more condition, or a place after the write, leaves a guard that looks the same and stops nothing",
  },
  "required-text-missing": {
    severity: "error",
    summary: "A required regex matches live text",
    why: "A bridge or router that no longer names the command never reaches it",
  },
  "forbidden-text": {
    severity: "error",
    summary: "A forbidden regex matches nowhere, comments included",
    why: "A model reads the whole file, so a way round a promise counts wherever it is written",
  },
  "limit-broken": {
    severity: "error",
    summary: "A limit is stated, and every statement of it is within bounds",
    why: "Given two caps, a model may take the larger",
  },
  "check-cannot-fail": {
    severity: "error",
    summary: "Every check fires when it is broken in memory",
    why: "A check that nothing can trip passes whatever the document says",
  },
  "red-fixture-wrong": {
    severity: "error",
    summary: "A red fixture breaks its own promise and no other",
    why:
      "A fixture that passes shows a gap in the checks, and one that breaks other promises shows nothing about its own",
  },
  "ambiguous-match": {
    severity: "warning",
    summary: "One place in the document satisfies each check",
    why: "With two, the one that matters can be deleted or weakened while the other keeps the check green",
  },
  "uncovered-promise": {
    severity: "warning",
    summary: "With --coverage, a check covers each sentence and guard that reads as a promise",
    why: "What no check covers can be lost unnoticed",
  },
} satisfies Record<string, Omit<RuleInfo, "code">>;

export type CapsuleCode = keyof typeof RULES;

export const CAPSULE_RULES: RuleInfo[] = Object.entries(RULES).map(([code, rule]) => ({ code, ...rule }));
