import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { jobCommands } from "../../job/contract.ts";
import { droppedIds, type Job } from "../../job/job.ts";
import { MAX_MESSAGES } from "../../ledger/board.ts";
import type { Terms } from "../../ledger/rule.ts";
import { realPath } from "../../system/files.ts";
import { scopeTerms } from "../flag_commands.ts";
import type { LedgerFlags } from "../options.ts";

const FILE_FLAGS = ["ledger", "verdicts", "decisions", "scope", "claims", "bulletin", "messages"] as const;

/** The first flag that would loosen the contract. */
function looseningFlag({ contract, folder, root }: Job, flags: LedgerFlags): string | undefined {
  const elsewhere = (path: string | undefined, own: string): boolean =>
    path !== undefined && realPath(path) !== realPath(own);
  const file = (name: typeof FILE_FLAGS[number]): [string, boolean] => [
    `--${name}`,
    elsewhere(flags[name], join(folder, `${name}.jsonl`)),
  ];
  const loosens: [string, boolean | undefined][] = [
    ["--mode", (flags.mode ?? contract.mode) !== contract.mode],
    ["--allow-blocked", (flags.allowBlocked ?? 0) > contract.allow_blocked],
    ["--require-agreement", (flags.requireAgreement ?? Infinity) < (contract.require_agreement ?? 0)],
    ["--max-messages-per-agent", (flags.maxMessagesPerAgent ?? 0) > MAX_MESSAGES],
    [
      "--oracle-cmd",
      flags.oracleCmd !== undefined && contract.oracle !== undefined &&
      !jobCommands(contract).includes(flags.oracleCmd),
    ],
    ["--skip-citation-check", flags.skipCitationCheck],
    ["--no-board", flags.noBoard],
    ["--repo-root", elsewhere(flags.repoRoot, root)],
    ...FILE_FLAGS.map(file),
  ];
  return loosens.find(([, does]) => does)?.[0];
}

/** The terms of a job: its contract, tightened by any flags. */
export async function termsOf(job: Job, flags: LedgerFlags, runsProofs: boolean): Promise<Terms> {
  const { contract, ledger } = job;
  const flag = looseningFlag(job, flags);
  if (flag) {
    throw new InputError(
      `${flag} differs from the contract of "${job.name}", and flags can only tighten it`,
      `Leave ${flag} out. A person can change the contract with \`lc amend\` in a terminal`,
    );
  }
  return {
    mode: contract.mode,
    hasContract: true,
    runsProofs,
    hasOracle: jobCommands(contract).length > 0,
    scopeWaived: false,
    // The seal covers the count.
    expectedCount: flags.expectScopeCount ?? ledger.scope?.length,
    ...await scopeTerms(flags, join(job.folder, "scope.jsonl")),
    allowBlocked: flags.allowBlocked ?? contract.allow_blocked,
    allowUnproven: contract.allow_unproven,
    requireAgreement: flags.requireAgreement ?? contract.require_agreement,
    requireBoard: flags.requireBoard ?? false,
    maxMessages: flags.maxMessagesPerAgent ?? MAX_MESSAGES,
    dropped: droppedIds(job.seals),
  };
}
