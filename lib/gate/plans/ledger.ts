import { InputError } from "../../errors.ts";
import { MAX_MESSAGES } from "../../ledger/board.ts";
import { type Ledger, loadLedger, RecordReader } from "../../ledger/load.ts";
import { type Mode, scopeRow } from "../../ledger/rows.ts";
import type { Terms } from "../../ledger/rule.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../limits.ts";
import type { Probe } from "../../proof/probe.ts";
import type { Conclusion } from "../../result.ts";
import { exists, realPath, stat } from "../../system/files.ts";
import { conclude } from "../conclude.ts";
import { scopeTerms } from "../flag_commands.ts";
import type { CommonOptions, LedgerFlags } from "../options.ts";
import { runStages } from "../pipeline.ts";
import { noExceptions } from "../stages/exceptions.ts";
import { onTrust, records } from "../stages/records.ts";
import { Waivers } from "../../waivers.ts";
import { outlineOf } from "./outline.ts";
import { proofsIn } from "./proofs.ts";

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
  const reader = new RecordReader();
  const rows = reader.rows(ledger);
  if (rows.length === 0) {
    const [torn] = reader.torn;
    if (torn) throw new InputError(`${torn}: not valid JSON, and the ledger has no other row`);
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

async function termsOf(flags: LedgerFlags, mode: Mode): Promise<Terms> {
  return {
    mode,
    hasContract: false,
    runsProofs: flags.replay ?? false,
    hasOracle: flags.oracleCmd !== undefined,
    scopeWaived: isNoScope(flags.scope),
    expectedCount: flags.expectScopeCount,
    ...await scopeTerms(flags, flags.scope),
    allowBlocked: flags.allowBlocked ?? 0,
    allowUnproven: undefined,
    requireAgreement: flags.requireAgreement,
    requireBoard: flags.requireBoard ?? false,
    maxMessages: flags.maxMessagesPerAgent ?? MAX_MESSAGES,
    dropped: [],
  };
}

function leftUnchecked(flags: LedgerFlags): string[] {
  // A board file may not exist yet, but a mistyped one must not pass for a clean board unseen.
  const absent = (["claims", "bulletin", "messages"] as const).filter((name) =>
    flags[name] !== undefined && !exists(flags[name])
  );
  return [
    ...isNoScope(flags.scope) ? ["no scope"] : [],
    ...flags.noBoard ? ["board not checked"] : [],
    ...absent.map((name) => `no file at --${name}`),
  ];
}

/** The gate on files that `lc` did not write. */
export async function checkLedger(options: LedgerFlags & CommonOptions): Promise<Conclusion> {
  const { repoRoot = ".", replay, strict, progress } = options;
  const mode = modeOf(options);
  if (!stat(repoRoot)?.isDirectory) throw new InputError(`--repo-root "${repoRoot}" is not a folder`);
  const ledger = loadPlainLedger(options);
  const plan = {
    mode,
    hasContract: false,
    ledger,
    // The list of all rules is loaded only where it is needed.
    deny: options.deny && (await import("../codes.ts")).deniedCodes(options.deny),
    terms: await termsOf(options, mode),
    citationRoot: options.skipCitationCheck ? undefined : repoRoot,
    unchecked: leftUnchecked(options),
    proofs: replay ? proofsIn(ledger) : [],
    async runOnHead(probes: readonly Probe[]) {
      const { runInPlace } = await import("../../proof/in_place.ts");
      return runInPlace(probes, realPath(repoRoot), undefined, { ...options, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS });
    },
    flags: options,
    waivers: new Waivers(),
    strict,
    progress,
  };
  // What runs commands takes longer to load than a small ledger takes to check.
  const running = replay || options.oracleCmd !== undefined ? await import("../stages/passes_now.ts") : undefined;
  const proofs = running && replay ? running.passesNow : onTrust;
  const outcome = await runStages(plan, [records, proofs, ...running ? [running.flagOracle] : [], noExceptions]);
  return conclude(outlineOf(ledger, mode, options.groupBy), outcome, options);
}
