import * as v from "npm:valibot@1.6.0";
import { FORMATS } from "./choices.ts";

export const Text = v.pipe(v.string(), v.nonEmpty("it is empty"));

export const Scope = v.variant("kind", [
  v.object({ kind: v.literal("project") }),
  v.object({ kind: v.literal("capsules") }),
  v.object({ kind: v.literal("jobs"), jobs: v.pipe(v.array(Text), v.nonEmpty("it is empty")) }),
  v.object({ kind: v.literal("command"), run: Text, reads: v.optional(v.picklist(FORMATS), "lines") }),
]);

/** What a schedule audits. */
export type Scope = v.InferOutput<typeof Scope>;

export function describeScope(scope: Scope): string {
  switch (scope.kind) {
    case "project":
      return "every job and capsule";
    case "capsules":
      return "every capsule";
    case "jobs":
      return `${scope.jobs.length === 1 ? "job" : "jobs"} ${scope.jobs.join(", ")}`;
    case "command":
      return scope.reads === "lines" ? scope.run : `${scope.run} (${scope.reads})`;
  }
}

export function isSameScope(one: Scope, other: Scope): boolean {
  return one.kind === other.kind && describeScope(one) === describeScope(other);
}
