import { join } from "node:path";
import { InputError } from "../errors.ts";
import { describeChange, jobCommands, onlyAdds } from "../job/contract.ts";
import { BROKEN_SEAL_HINT } from "../job/find.ts";
import { droppedIds, type Job } from "../job/job.ts";
import { CONTRACT } from "../job/load.ts";
import { pinProblem } from "../job/seal.ts";
import { MAX_MESSAGES } from "../ledger/board.ts";
import type { Terms } from "../ledger/rule.ts";
import { realPath } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { type LedgerFlags, scopeTerms } from "./flags.ts";
import type { Tally } from "./tally.ts";

/** The first flag that would loosen the contract. */
function looseningFlag({ contract, folder, root }: Job, flags: LedgerFlags): string | undefined {
  const elsewhere = (path: string | undefined, own: string): boolean =>
    path !== undefined && realPath(path) !== realPath(own);
  const file = (
    name: "ledger" | "verdicts" | "decisions" | "scope" | "claims" | "bulletin" | "messages",
  ): [string, boolean] => [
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
    ...(["ledger", "verdicts", "decisions", "scope", "claims", "bulletin", "messages"] as const).map(file),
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

export function checkSeal(job: Job, pin: string | undefined, tally: Tally): void {
  const location = displayPath(join(job.folder, CONTRACT));
  if (job.sealProblem) {
    return tally.fail("seal-broken", {
      message: `The seal is broken: ${job.sealProblem}`,
      hint: BROKEN_SEAL_HINT,
      location,
    });
  }
  const problem = pin === undefined ? undefined : pinProblem(pin, job.seals);
  if (problem) {
    const hint = "Restore the job that was agreed, or have a person review this one and pin its seal";
    tally.fail("seal-differs", {
      message: `The seal is ${job.seal}, and the pin ${pin} does not hold: ${problem}`,
      hint,
      location,
    });
  }
  for (const { change, reason } of job.seals) {
    if (change && !onlyAdds(change)) {
      tally.except("amendment", `lc amend ${describeChange(change)}: ${reason}`);
    }
  }
  if (!job.contract.counted_by) tally.remarks.push("count self-reported");
}
