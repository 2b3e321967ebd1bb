// The commands that the flags of a plain ledger give.
import { split } from "npm:shlex@3.0.0";
import { InputError, messageOf } from "../errors.ts";
import type { Terms } from "../ledger/rule.ts";
import { shellOperator } from "../proof/syntax.ts";
import { readBytes } from "../system/files.ts";
import type { LedgerFlags } from "./options.ts";

/** A flag's command as an argument vector; undefined where it goes to a shell. */
export function argvOf(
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
    recount: scopeCountCmd === undefined
      ? undefined
      : await (await import("../proof/recount.ts")).recount(scopeCountCmd, Deno.cwd(), argv),
    scopeSha: expected === undefined || scopePath === undefined
      ? undefined
      : { expected, actual: (await import("../system/hash.ts")).sha256(readBytes(scopePath)) },
  };
}
