import type { Exception } from "../../finding.ts";
import type { Plan } from "../plan.ts";
import { strictException, waiverUnused } from "../rules/exceptions.ts";
import type { Stage } from "../stage.ts";
import type { Waiver } from "../../waivers.ts";

/** After an error, a waiver may be for a question that was not asked. */
export const unusedWaivers: Stage<Plan, Waiver[]> = {
  observe: ({ waivers }, { errors, usedWaivers }) =>
    errors.some(({ code }) => code === "suite-failed" || code === "tests-dodged")
      ? undefined
      : waivers.all.filter((waiver) => !usedWaivers.has(waiver)),
  rules: [waiverUnused],
};

/** `--strict`. It comes last, when every exception is known. */
export const noExceptions: Stage<{ strict?: boolean }, readonly Exception[]> = {
  always: true,
  observe: ({ strict }, { exceptions }) => strict ? exceptions : undefined,
  rules: [strictException],
};
