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
  summary: "The terms of the job and its list of items are as `lc init` and `lc amend` left them",
  why: "A worker who can edit the terms can make any work meet them. The seal is a hash of contract.jsonc, " +
    "scope.jsonl and each amendment. Comments, layout and line ends do not change it, and any other edit does. With " +
    "a broken seal, the gate runs none of the job's commands",
  stops: true,
  *check({ broken, location }) {
    if (broken) yield { message: `The seal is broken: ${broken}`, hint: BROKEN_SEAL_HINT, location };
  },
}, {
  code: "seal-differs",
  severity: "error",
  summary: "With --seal, the job has that seal, or has only become harder since",
  why: "A job that was deleted and frozen again with fewer items leaves no trace in its own folder, so the seal has " +
    "to be kept somewhere else. It still holds after `lc amend --add`, and after a --checks that matches no source " +
    "file from before the work. Any other amendment needs a new seal",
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
  summary: "The commit that the job started from is on the default branch, or has a tag",
  why: "A squash or a rebase drops any other commit, and then a fresh clone cannot run the gate. A job normally " +
    "starts from the commit where its branch left the default branch, and keeps the rest as a patch. It starts from " +
    "the branch's own commit where that patch would pass 1,000 files or 1 MB, or where an earlier release of `lc` " +
    "froze it",
  check: ({ risk }) => risk ? [risk] : [],
};
