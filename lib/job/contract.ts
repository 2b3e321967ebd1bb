import * as v from "npm:valibot@1.6.0";

export const JOB_FORMAT = 1;

const text = v.pipe(v.string(), v.nonEmpty());
const amount = v.pipe(v.number(), v.integer(), v.minValue(0));
const objectId = v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/));

/** `contract.jsonc`: the terms at the freeze. It is never written again; amendments go to `seals.jsonl`. */
export const ContractSchema = v.object({
  format: v.literal(JOB_FORMAT),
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
  in_place: v.boolean(),
  /** Where the items came from, and which of those paths are Markdown that the gate reads again. */
  source: v.array(text),
  watched: v.array(text),
  frozen: v.object({ commit: v.optional(objectId), tree: objectId }),
  /** In place only, where the frozen source cannot be run again: how the suite did at the freeze. */
  suite_at_freeze: v.optional(v.object({ summary: v.boolean(), failed: v.array(v.string()) })),
});

export type Contract = v.InferOutput<typeof ContractSchema>;

export const ChangeSchema = v.variant("kind", [
  v.object({ kind: v.literal("add"), id: text, claim: text, tree: objectId }),
  /** `frozen_files` counts the frozen source files that the glob turns into checks. */
  v.object({ kind: v.literal("checks"), glob: text, frozen_files: amount }),
  v.object({ kind: v.literal("carry"), glob: text }),
  v.object({ kind: v.literal("drop"), id: text }),
  v.object({ kind: v.picklist(["setup", "oracle", "suite"]), command: text }),
  v.object({ kind: v.picklist(["allow_blocked", "allow_unproven", "timeout"]), value: amount }),
]);

export type Change = v.InferOutput<typeof ChangeSchema>;

/** A row of `seals.jsonl`. The first has no change. */
export const SealRowSchema = v.object({
  seal: text,
  change: v.optional(ChangeSchema),
  reason: v.optional(v.string(), ""),
});

export type SealRow = v.InferOutput<typeof SealRowSchema>;

export function amended(contract: Contract, change: Change): Contract {
  if (change.kind === "checks" || change.kind === "carry") {
    return { ...contract, [change.kind]: [...contract[change.kind], change.glob] };
  }
  if ("command" in change) return { ...contract, [change.kind]: change.command };
  return "value" in change ? { ...contract, [change.kind]: change.value } : contract;
}

/** Whether a change only makes the job harder. */
export function onlyAdds(change: Change): boolean {
  return change.kind === "add" || (change.kind === "checks" && change.frozen_files === 0);
}

/** A change as the flags of `lc amend` that make it. */
export function describeChange(change: Change): string {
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
