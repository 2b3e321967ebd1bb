import { type CheckRun, detailOf, howItFailed } from "../../proof/check_run.ts";
import type { Draft } from "../../rule.ts";
import { shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";

/** It is given why base cannot be had, and what to do about it. */
export const frozenSourceMissing: GateRule<Draft> = {
  code: "frozen-source-missing",
  severity: "error",
  summary: "The code from before the work can be rebuilt",
  why: "Each proof has to be seen to fail on that code. `lc` rebuilds it from a commit and from the patches in the " +
    "job's trees folder. A shallow clone often lacks the commit, and `lc` fetches nothing itself",
  stops: true,
  check: (cause) => [cause],
};

export interface FailedSetup {
  run: CheckRun;
  advice: string;
}

export const setupFailed: GateRule<FailedSetup> = {
  code: "setup-failed",
  severity: "error",
  summary: "The --setup command succeeds in the scratch tree",
  why: "The gate runs commands in a copy of the project, called the scratch tree, and --setup builds what they need " +
    "there. Checks that run in a half-built copy say nothing about the work, so none is run",
  stops: true,
  check: ({ run, advice }) => [{
    message: `--setup \`${shorten(run.command)}\` ${howItFailed(run)} in the scratch tree`,
    detail: detailOf(run),
    hint: `Fix it. If it works in your tree: ${advice}`,
  }],
};
