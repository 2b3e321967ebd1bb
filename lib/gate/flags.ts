import { split } from "npm:shlex@3.0.0";
import { InputError, messageOf } from "../errors.ts";
import type { Terms } from "../ledger/rule.ts";
import { runCheck } from "../proof/check_run.ts";
import { Proof } from "../proof/proof.ts";
import { recount } from "../proof/recount.ts";
import { shellOperator } from "../proof/syntax.ts";
import { readBytes } from "../system/files.ts";
import type { Presentation } from "./conclude.ts";
import { judgeCheck } from "./replay.ts";
import type { Mode } from "./result.ts";
import type { Tally } from "./tally.ts";

/** What any run of the gate takes. */
export interface RunOptions extends Presentation {
  /** Also put small faults into the changed lines. */
  deep?: boolean;
  /** How many faults `deep` tries for each item. */
  deepBudget?: number;
  /** How many proofs run side by side. */
  jobs?: number;
  /** Report files. The extension picks the format. */
  out?: string[];
  progress?: (text: string) => void;
}

/** The flags of `fold_ledger.py`. On a job with a contract they can only tighten. */
export interface LedgerFlags {
  ledger?: string;
  verdicts?: string;
  decisions?: string;
  scope?: string;
  mode?: Mode;
  oracleCmd?: string;
  oracleShell?: boolean;
  expectScopeCount?: number;
  expectScopeSha?: string;
  scopeCountCmd?: string;
  allowBlocked?: number;
  requireAgreement?: number;
  repoRoot?: string;
  skipCitationCheck?: boolean;
  claims?: string;
  bulletin?: string;
  messages?: string;
  maxMessagesPerAgent?: number;
  noBoard?: boolean;
  requireBoard?: boolean;
  /** Run the commands that are found inside the files. */
  replay?: boolean;
}

/** A flag's command as an argument vector; undefined where it goes to a shell. */
function argvOf(
  flag: string,
  command: string | undefined,
  { oracleShell }: LedgerFlags,
): string[] | undefined {
  if (command === undefined || oracleShell) return undefined;
  const operator = shellOperator(command);
  if (operator) {
    throw new InputError(
      `${flag} holds "${operator}", and runs with no shell`,
      "Add --oracle-shell if you wrote the command yourself",
    );
  }
  try {
    return split(command);
  } catch (error) {
    throw new InputError(`Cannot read ${flag}: ${messageOf(error)}`);
  }
}

/** What the flags add to the terms by looking at the scope file or running a recount. */
export async function scopeTerms(
  flags: LedgerFlags,
  scopePath: string | undefined,
): Promise<Pick<Terms, "recount" | "scopeSha">> {
  argvOf("--oracle-cmd", flags.oracleCmd, flags);
  const argv = argvOf("--scope-count-cmd", flags.scopeCountCmd, flags);
  const { scopeCountCmd, expectScopeSha: expected } = flags;
  return {
    recount: scopeCountCmd === undefined ? undefined : await recount(scopeCountCmd, Deno.cwd(), argv),
    scopeSha: expected === undefined || scopePath === undefined
      ? undefined
      : { expected, actual: (await import("../system/hash.ts")).sha256(readBytes(scopePath)) },
  };
}

/** Runs `--oracle-cmd` in the working directory. */
export async function runFlagOracle(flags: LedgerFlags & RunOptions, tally: Tally): Promise<void> {
  const command = flags.oracleCmd;
  if (command === undefined) return;
  const { noOp } = new Proof(command);
  if (noOp) {
    tally.warn("no-op-oracle", {
      message: `The oracle proves nothing: ${noOp}`,
      hint: "Give --oracle-cmd a check that can fail",
    });
  }
  flags.progress?.(`Oracle: ${command}`);
  judgeCheck(
    "oracle",
    await runCheck(command, { cwd: Deno.cwd() }, argvOf("--oracle-cmd", command, flags)),
    tally,
  );
}
