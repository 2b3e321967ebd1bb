import type { Finding } from "../lib/finding.ts";
import { checkLedger, DEFAULT_REPORT, loadPlainLedger, modeOf } from "../lib/gate/plans/ledger.ts";
import { withReports } from "../lib/gate/reports.ts";
import type { GateResult } from "../lib/result.ts";
import { collapseSpace, count } from "../lib/words.ts";
import type { GateCommandOptions, GateFlags } from "./gate_options.ts";
import { checkDestinations, optionsFor, type Target, targetOf } from "./gate_target.ts";
import type { Io } from "./io.ts";

const MOST_SHOWN = 40;

/** Runs the gate. Whatever `options` throws leaves the target's reports marked as stale. */
async function check(target: Target, flags: GateFlags, options: () => GateCommandOptions): Promise<GateResult> {
  if (target.kind === "ledger") {
    return withReports(flags.out ?? [DEFAULT_REPORT], () => checkLedger(options()));
  }
  if (target.kind === "job") {
    const { gateJob } = await import("../lib/gate/gate.ts");
    return gateJob({ job: target.job, out: flags.out, ledger: target.ledger, replay: flags.replay }, options);
  }
  const { checkBranch } = await import("../lib/gate/plans/branch.ts");
  return withReports(flags.out ?? [], () => checkBranch({ ...options(), forLackOfJob: target.forLackOfJob }));
}

async function printRemaining(target: Target, options: GateCommandOptions, io: Io): Promise<void> {
  const { remainingIn, status } = await import("../lib/job/status.ts");
  const { worklistLines } = await import("./worklist.ts");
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
  for (const { id, message, hint, ...rest } of findings.slice(0, MOST_SHOWN)) {
    // A line break in a record must not start a line that reads like lc's own.
    io.finding({
      ...rest,
      id: id && collapseSpace(id),
      message: collapseSpace(message),
      hint: hint.replaceAll("\n", " "),
    }, level);
  }
  if (findings.length > MOST_SHOWN) {
    io.err(`… and ${findings.length - MOST_SHOWN} more, in the report and in --json`);
  }
}

/** Picks what `lc gate` is about, checks it, and prints the result with the exit line last. */
export async function runGate(flags: GateFlags, io: Io): Promise<void> {
  io.job = flags.job;
  const target = targetOf(flags);
  checkDestinations(flags);
  const options = (): GateCommandOptions => optionsFor(target, flags, io);
  if (flags.remaining) {
    try {
      return await printRemaining(target, options(), io);
    } catch (error) {
      await check(target, flags, () => {
        throw error;
      });
    }
  }
  const result = await check(target, flags, options);
  if (flags.json) io.json(result);
  printSome(result.warnings, "warning", io);
  for (const { kind, id, message } of result.exceptions.slice(0, MOST_SHOWN)) {
    io.err(collapseSpace(`exception[${kind}] ${id ? `${id}: ` : ""}${message}`), "yellow");
  }
  printSome(result.findings, "error", io);
  io.err(result.exitLine, result.passed ? "green" : "red");
  io.exitCode = result.passed ? 0 : 1;
}
