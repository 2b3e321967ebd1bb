import { type CheckRun, detailOf, howItFailed } from "../../proof/check_run.ts";
import { shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";
import { orInYourTree, PROOF_FAILED } from "./passes_now.ts";

export interface AttestedRun {
  id: string;
  location: string;
  run: CheckRun;
  /** Where it ran in the scratch tree, what it may have missed there. */
  advice?: string;
}

/** A linter or a build that was clean at the time can be broken by the items after it. */
export const attestationFailed: GateRule<{ runs: AttestedRun[] }> = {
  ...PROOF_FAILED,
  check: ({ runs }) =>
    runs.filter(({ run }) => !run.passed).map(({ id, location, run, advice }) => ({
      id,
      message: `The attested command \`${shorten(run.command)}\` ${howItFailed(run)}`,
      detail: detailOf(run),
      hint: `Fix what broke${orInYourTree({ run, advice })}`,
      location,
    })),
};
