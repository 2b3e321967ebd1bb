import { InputError } from "../errors.ts";
import { MAX_MESSAGES } from "../ledger/board.ts";
import { type Ledger, loadLedger, Reader } from "../ledger/load.ts";
import { scopeRow } from "../ledger/rows.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../limits.ts";
import { exists, realPath, stat } from "../system/files.ts";
import { checkRecords, provableItems, takeOnTrust } from "./check_records.ts";
import { conclude } from "./conclude.ts";
import { type LedgerFlags, runFlagOracle, type RunOptions, scopeTerms } from "./flags.ts";
import { judgeReplays, proofProbes } from "./replay.ts";
import type { GateResult, Mode } from "./result.ts";
import { Tally } from "./tally.ts";

export const DEFAULT_LEDGER = "audit/ledger.jsonl";
export const DEFAULT_REPORT = "audit/REPORT.md";

const isNoScope = (path: string | undefined): boolean => path === "/dev/null" || path?.toUpperCase() === "NUL";

export function modeOf({ mode }: LedgerFlags): Mode {
  if (mode) return mode;
  throw new InputError(
    "A plain ledger needs --mode",
    "Use --mode done where the change is the deliverable, or --mode known for an audit",
  );
}

/** Reads the files that the flags name. Verdicts and decisions may not exist yet. */
export function loadPlainLedger(flags: LedgerFlags): Ledger {
  const {
    ledger = DEFAULT_LEDGER,
    verdicts = "audit/verdicts.jsonl",
    decisions = "audit/decisions.jsonl",
    scope,
  } = flags;
  const scopePath = isNoScope(scope) ? undefined : scope;
  const absent = [ledger, scopePath].find((path) => path !== undefined && !exists(path));
  if (absent !== undefined) throw new InputError(`Cannot read "${absent}": there is no such file`);
  const reader = new Reader();
  const rows = reader.rows(ledger);
  if (rows.length === 0) {
    const [torn] = reader.warnings;
    if (torn) throw new InputError(`${torn.location}: not valid JSON, and the ledger has no other row`);
    throw new InputError(
      `The ledger "${ledger}" is empty, so there is nothing to check`,
      "Fill it with `lc extract <spec.md> -o <ledger>`",
    );
  }
  const given = {
    ledger: rows,
    scope: scopePath === undefined ? undefined : reader.rows(scopePath).map(scopeRow),
  };
  return loadLedger({ ...flags, ledger, verdicts, decisions }, given, reader);
}

/** The gate on files that `lc` did not write. */
export async function checkLedger(options: LedgerFlags & RunOptions): Promise<GateResult> {
  const { repoRoot = ".", replay = false } = options;
  const mode = modeOf(options);
  if (!stat(repoRoot)?.isDirectory) throw new InputError(`--repo-root "${repoRoot}" is not a folder`);
  const ledger = loadPlainLedger(options);
  const tally = new Tally();
  const audit = checkRecords(
    ledger,
    {
      mode,
      hasContract: false,
      runsProofs: replay,
      hasOracle: options.oracleCmd !== undefined,
      scopeWaived: isNoScope(options.scope),
      expectedCount: options.expectScopeCount,
      ...await scopeTerms(options, options.scope),
      allowBlocked: options.allowBlocked ?? 0,
      allowUnproven: undefined,
      requireAgreement: options.requireAgreement,
      requireBoard: options.requireBoard ?? false,
      maxMessages: options.maxMessagesPerAgent ?? MAX_MESSAGES,
      dropped: [],
    },
    { root: options.skipCitationCheck ? undefined : repoRoot },
    tally,
  );
  if (audit.scopeWaived) tally.remarks.push("no scope");
  if (options.noBoard) tally.remarks.push("board not checked");
  // A board file may not exist yet, but a mistyped one must not pass for a clean board unseen.
  for (const name of ["claims", "bulletin", "messages"] as const) {
    if (options[name] !== undefined && !exists(options[name])) tally.remarks.push(`no file at --${name}`);
  }

  if (replay) {
    const { runInPlace } = await import("../proof/in_place.ts");
    const items = provableItems(audit, tally);
    const pace = { ...options, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS };
    judgeReplays(
      mode,
      items,
      await runInPlace(proofProbes(items, "Replay"), realPath(repoRoot), undefined, pace),
      tally,
    );
  } else takeOnTrust(audit, tally);
  await runFlagOracle(options, tally);
  return conclude({ mode, ledger }, tally, options);
}
