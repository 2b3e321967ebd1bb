import { BROKEN_SEAL_HINT } from "../../job/find.ts";
import type { Draft } from "../../rule.ts";
import type { GateRule } from "../rule.ts";

export interface SealSeen {
  seal: string;
  /** Why the files do not give the recorded seals. */
  broken?: string;
  /** The seal that `--seal` asks for, where it does not hold. */
  pin?: { seal: string; problem: string };
  /** The contract. */
  location: string;
}

export const SEAL_RULES: GateRule<SealSeen>[] = [{
  code: "seal-broken",
  severity: "error",
  summary: "The contract and the scope are as they were sealed",
  why: "A worker who can edit the terms can make any work meet them",
  stops: true,
  *check({ broken, location }) {
    if (broken) yield { message: `The seal is broken: ${broken}`, hint: BROKEN_SEAL_HINT, location };
  },
}, {
  code: "seal-differs",
  severity: "error",
  summary: "With --seal, the job has that seal, or has only grown since",
  why: "Deleting a job and freezing a smaller one leaves no trace in the job itself",
  stops: true,
  *check({ seal, broken, pin, location }) {
    if (broken || !pin) return;
    yield {
      message: `The seal is ${seal}, and the pin ${pin.seal} does not hold: ${pin.problem}`,
      hint: "Restore the job that was agreed, or have a person review this one and pin its seal",
      location,
    };
  },
}];

/** It is given why a clone may lack the frozen revision, and what to do about it. */
export const frozenSourceAtRisk: GateRule<{ risk?: Draft }> = {
  code: "frozen-source-at-risk",
  severity: "warning",
  advisory: true,
  summary: "The frozen revision is on the default branch, or has a tag",
  why: "A squash or a rebase drops any other commit, and CI would be the first to say so",
  check: ({ risk }) => risk ? [risk] : [],
};
