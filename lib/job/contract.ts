import * as v from "npm:valibot@1.6.0";

export const JOB_FORMAT = 2;

const text = v.pipe(v.string(), v.nonEmpty());
const amount = v.pipe(v.number(), v.integer(), v.minValue(0));
const objectId = v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/));

/** `contract.jsonc`: the terms at the freeze. It is never written again; amendments go to `seals.jsonl`. */
export const ContractSchema = v.object({
  format: v.picklist([1, JOB_FORMAT]),
  mode: v.picklist(["done", "known"]),
  oracle: v.optional(text),
  suite: v.optional(text),
  /** The number of items at the freeze, and what confirmed it. */
  count: amount,
  counted_by: v.optional(text),
  allow_blocked: amount,
  allow_unproven: amount,
  require_agreement: v.optional(amount),
  timeout: amount,
  checks: v.array(text),
  setup: v.optional(text),
  carry: v.array(text),
  /** Globs of the JUnit XML and TAP files that the commands write. */
  results: v.optional(v.array(text)),
  in_place: v.boolean(),
  /** Warnings that fail the gate. */
  deny: v.optional(v.array(text)),
  /** The items that have no red, and may be finished by `lc attest`. */
  manual: v.optional(v.array(text)),
  /** Each item needs a challenge. */
  require_review: v.optional(v.literal(true)),
  /** Where the items came from, and which of those paths are Markdown that the gate reads again. */
  source: v.array(text),
  watched: v.array(text),
  /** The job takes only some of the open items of its source, as `--section` and `--ids` chose or a scope lists. */
  part: v.optional(v.object({
    taken: amount,
    open: amount,
    choice: v.optional(v.object({ sections: v.array(text), ids: v.array(text) })),
  })),
  /** The rows that the documents had and the scope lacks, so that they are not new. `item` has one in other words. */
  unlisted: v.optional(v.array(v.object({ id: text, claim: text, item: v.optional(text) }))),
  /** The checks that passed in the audit which this job follows up. */
  audit_checks: v.optional(v.array(v.object({ id: text, claim: v.string(), command: text }))),
  /** `side_branch`: it was not frozen on the default branch, whose commits are then less likely to be its own. */
  frozen: v.object({ commit: v.optional(objectId), tree: objectId, side_branch: v.optional(v.boolean()) }),
  /** In place only, where the frozen source cannot be run again: how the suite did at the freeze. */
  suite_at_freeze: v.optional(v.object({ summary: v.boolean(), failed: v.array(v.string()) })),
});

export type Contract = v.InferOutput<typeof ContractSchema>;

/** The terms that a reader of format 1 would pass over, and so judge the job more leniently. */
const SINCE_FORMAT_2 = ["deny", "results", "manual", "part", "unlisted", "audit_checks", "require_review"] as const;

/** The oldest format that holds these terms, so that an older `lc` can still work a job that needs nothing new. */
export function formatFor(terms: Partial<Record<typeof SINCE_FORMAT_2[number], unknown>>): Contract["format"] {
  return SINCE_FORMAT_2.some((name) => terms[name] !== undefined) ? JOB_FORMAT : 1;
}

export const ContractChangeSchema = v.variant("kind", [
  v.object({ kind: v.literal("add"), id: text, claim: text, tree: objectId, manual: v.optional(v.boolean()) }),
  /** `frozen_files` counts the frozen source files that the glob turns into checks. */
  v.object({ kind: v.literal("checks"), glob: text, frozen_files: amount }),
  v.object({ kind: v.picklist(["carry", "results"]), glob: text }),
  v.object({ kind: v.picklist(["drop", "manual"]), id: text }),
  v.object({ kind: v.picklist(["setup", "oracle", "suite"]), command: text }),
  v.object({ kind: v.picklist(["allow_blocked", "allow_unproven", "timeout"]), value: amount }),
]);

export type ContractChange = v.InferOutput<typeof ContractChangeSchema>;

/** A row of `seals.jsonl`. The first has no change. */
export const SealRowSchema = v.object({
  seal: text,
  change: v.optional(ContractChangeSchema),
  reason: v.optional(v.string(), ""),
});

export type SealRow = v.InferOutput<typeof SealRowSchema>;

export function amended(contract: Contract, change: ContractChange): Contract {
  if (change.kind === "manual" || (change.kind === "add" && change.manual)) {
    return { ...contract, manual: [...contract.manual ?? [], change.id] };
  }
  if ("glob" in change) return { ...contract, [change.kind]: [...contract[change.kind] ?? [], change.glob] };
  if ("command" in change) return { ...contract, [change.kind]: change.command };
  return "value" in change ? { ...contract, [change.kind]: change.value } : contract;
}

/** Whether a change only makes the job harder. */
export function onlyAdds(change: ContractChange): boolean {
  return change.kind === "add" || (change.kind === "checks" && change.frozen_files === 0);
}

/** A change as the flags of `lc amend` that make it. */
export function describeChange(change: ContractChange): string {
  const value = "id" in change
    ? change.id
    : "glob" in change
    ? change.glob
    : "value" in change
    ? change.value
    : change.command;
  return `--${change.kind.replace("_", "-")} ${value}`;
}

export function jobCommands({ oracle, suite }: Pick<Contract, "oracle" | "suite">): string[] {
  return [oracle, suite].filter((command) => command !== undefined);
}
