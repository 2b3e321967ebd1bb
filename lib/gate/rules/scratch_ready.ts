import { type CheckRun, detailOf, howItFailed } from "../../proof/check_run.ts";
import type { Draft } from "../../rule.ts";
import { shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";

/** It is given why base cannot be had, and what to do about it. */
export const frozenSourceMissing: GateRule<Draft> = {
  code: "frozen-source-missing",
  severity: "error",
  summary: "The frozen source can be rebuilt from its revision and the job's patches",
  why: "Without it no proof can be seen to fail. A shallow clone often lacks the revision",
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
  summary: "--setup succeeds on today's tree",
  why: "Checks that run in a half-built tree say nothing about the work",
  stops: true,
  check: ({ run, advice }) => [{
    message: `--setup \`${shorten(run.command)}\` ${howItFailed(run)} in the scratch tree`,
    detail: detailOf(run),
    hint: `Mend it. If it works in your tree: ${advice}`,
  }],
};
