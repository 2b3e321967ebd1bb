import { InputError, messageOf } from "../lib/errors.ts";
import type { BranchOptions } from "../lib/gate/plans/branch.ts";
import type { JobGateOptions } from "../lib/gate/plans/job.ts";
import { positiveNumber, wholeNumber } from "./command.ts";

export type GateCommandOptions = JobGateOptions & BranchOptions & {
  branch?: boolean;
  job?: string;
  json?: boolean;
  remaining?: boolean;
};

const NUMBERS = {
  deepBudget: positiveNumber,
  jobs: positiveNumber,
  timeout: positiveNumber,
  expectScopeCount: wholeNumber,
  allowBlocked: wholeNumber,
  requireAgreement: wholeNumber,
  maxMessagesPerAgent: wholeNumber,
};
type NumberFlag = keyof typeof NUMBERS;

/** The flags of `lc gate` as they were typed. */
export type GateFlags =
  & Omit<GateCommandOptions, NumberFlag | "mode" | "vocabulary">
  & Partial<Record<NumberFlag | "mode" | "verdictVocab", string>>
  & { usageError?: InputError };

export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function readGateFlags(flags: GateFlags): GateCommandOptions {
  const number = (key: NumberFlag): number | undefined => {
    try {
      return flags[key] === undefined ? undefined : NUMBERS[key](flags[key]);
    } catch (error) {
      throw new InputError(`Cannot use ${flagName(key)} "${flags[key]}". ${messageOf(error)}`);
    }
  };
  const { mode, verdictVocab } = flags;
  if (mode !== undefined && mode !== "done" && mode !== "known") {
    throw new InputError(`Cannot use --mode "${mode}"`, "Use done or known");
  }
  const [good, middling, bad, ...more] = verdictVocab?.split(",").map((word) => word.trim()) ?? [];
  const vocabulary: GateCommandOptions["vocabulary"] = good && middling && bad && more.length === 0
    ? [good, middling, bad]
    : undefined;
  if (verdictVocab !== undefined && !vocabulary) {
    throw new InputError("--verdict-vocab takes three words", "Write them as GOOD,MID,BAD");
  }
  if (flags.noBoard && flags.requireBoard) {
    throw new InputError("--no-board does not go with --require-board");
  }
  const blank = (["oracleCmd", "scopeCountCmd", "suite", "base", "setup", "approved"] as const).find((key) =>
    flags[key]?.trim() === ""
  );
  if (blank) throw new InputError(`${flagName(blank)} is blank`);
  const numbers = Object.fromEntries(Object.keys(NUMBERS).map((key) => [key, number(key as NumberFlag)]));
  return { ...flags, ...numbers as Record<NumberFlag, number | undefined>, mode, vocabulary };
}
