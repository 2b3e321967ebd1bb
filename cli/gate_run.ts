import { dirname, join, resolve } from "node:path";
import { InputError } from "../lib/errors.ts";
import type { Finding } from "../lib/finding.ts";
import {
  checkLedger,
  DEFAULT_LEDGER,
  DEFAULT_REPORT,
  loadPlainLedger,
  modeOf,
} from "../lib/gate/ledger_gate.ts";
import { withReports } from "../lib/gate/reports.ts";
import type { GateResult } from "../lib/gate/result.ts";
import { exists } from "../lib/system/files.ts";
import { findRoot, LOOPS } from "../lib/system/places.ts";
import { count } from "../lib/words.ts";
import { flagName, type GateFlags, type GateOptions, readGateFlags } from "./gate_options.ts";
import type { Io } from "./io.ts";
import { worklistLines } from "./worklist.ts";

const MOST_SHOWN = 40;

type Target = { kind: "branch" } | { kind: "ledger" } | { kind: "job"; job: string | undefined };

/** Flags that mean something for one kind of target only. */
const BRANCH_FLAGS = ["suite", "waive", "checks", "setup", "carry", "timeout"] as const;
const RECORD_FLAGS = [
  "job",
  "seal",
  "ledger",
  "verdicts",
  "scope",
  "mode",
  "oracleCmd",
  "remaining",
] as const;

function targetOf(flags: GateFlags): Target {
  if (flags.base !== undefined) return { kind: "branch" };
  if (flags.job !== undefined) return { kind: "job", job: flags.job };
  const beside = dirname(flags.ledger ?? DEFAULT_LEDGER);
  if (exists(join(beside, "contract.jsonc"))) return { kind: "job", job: resolve(beside) };
  if (flags.ledger !== undefined) return { kind: "ledger" };
  const hasJobs = Deno.env.has("LOOP_JOB") || exists(join(findRoot(), LOOPS));
  const plain = flags.mode !== undefined
    ? !hasJobs || exists(DEFAULT_LEDGER)
    : !hasJobs && exists(DEFAULT_LEDGER);
  return plain ? { kind: "ledger" } : { kind: "job", job: undefined };
}

function optionsFor(target: Target, flags: GateFlags, io: Io): GateOptions {
  const misplaced = target.kind === "branch"
    ? RECORD_FLAGS.find((key) => flags[key] !== undefined)
    : BRANCH_FLAGS.find((key) => flags[key] !== undefined);
  if (misplaced) {
    const hint = target.kind === "branch"
      ? undefined
      : "On a job, such terms are set by lc init, lc amend and lc decide";
    throw new InputError(
      `${flagName(misplaced)} ${target.kind === "branch" ? "does not go" : "goes only"} with --base`,
      hint,
    );
  }
  const needsContract = target.kind === "ledger" &&
    (["seal", "deep", "deepBudget"] as const).find((key) => flags[key] !== undefined);
  if (needsContract) {
    throw new InputError(
      `${flagName(needsContract)} needs a job, and there is no contract.jsonc beside the ledger`,
    );
  }
  return { ...readGateFlags(flags), progress: io.progress };
}

async function check(target: Target, flags: GateFlags, io: Io): Promise<GateResult> {
  const options = (): GateOptions => optionsFor(target, flags, io);
  if (target.kind === "ledger") {
    return withReports(flags.out ?? [DEFAULT_REPORT], () => checkLedger(options()));
  }
  if (target.kind === "job") {
    const { gateJob } = await import("../lib/gate/gate.ts");
    return gateJob({ job: target.job, out: flags.out, ledger: flags.ledger, replay: flags.replay }, options);
  }
  const { checkBranch } = await import("../lib/gate/branch_gate.ts");
  return withReports(flags.out ?? [], () => {
    const { base = "", suite, ...rest } = options();
    if (suite === undefined) {
      throw new InputError("--base needs --suite", 'Add --suite "<the command that runs the tests>"');
    }
    return checkBranch({ ...rest, base, suite });
  });
}

async function printRemaining(target: Target, options: GateOptions, io: Io): Promise<void> {
  const { remainingIn, status } = await import("../lib/job/status.ts");
  const ofLedger = (): { total: number; remaining: ReturnType<typeof remainingIn> } => {
    const ledger = loadPlainLedger(options);
    return { total: (ledger.scope ?? ledger.items).length, remaining: remainingIn(ledger, modeOf(options)) };
  };
  const { total, remaining } = target.kind === "job" ? status({ job: target.job }) : ofLedger();
  io.exitCode = remaining.length > 0 ? 1 : 0;
  if (options.json) {
    return io.json({ passed: remaining.length === 0, findings: [], warnings: [], total, remaining });
  }
  io.out([`${remaining.length} of ${count(total, "item")} left`, ...worklistLines(remaining)].join("\n"));
}

function printSome(findings: readonly Finding[], level: "error" | "warning", io: Io): void {
  for (const finding of findings.slice(0, MOST_SHOWN)) io.finding(finding, level);
  if (findings.length > MOST_SHOWN) {
    io.err(`… and ${findings.length - MOST_SHOWN} more, in the report and in --json`);
  }
}

/** Picks what `lc gate` is about, checks it, and prints the result with the exit line last. */
export async function runGate(flags: GateFlags, io: Io): Promise<void> {
  const target = targetOf(flags);
  if (flags.remaining) return printRemaining(target, optionsFor(target, flags, io), io);
  const result = await check(target, flags, io);
  if (flags.json) io.json(result);
  printSome(result.warnings, "warning", io);
  for (const { kind, id, message } of result.exceptions.slice(0, MOST_SHOWN)) {
    io.err(`exception[${kind}] ${id ? `${id}: ` : ""}${message}`, "yellow");
  }
  printSome(result.findings, "error", io);
  io.err(result.exitLine, result.passed ? "green" : "red");
  io.exitCode = result.passed ? 0 : 1;
}
