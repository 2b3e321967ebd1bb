import { dirname, join, resolve } from "node:path";
import { InputError } from "../lib/errors.ts";
import { DEFAULT_LEDGER } from "../lib/gate/plans/ledger.ts";
import { exists, listFolder, stat } from "../lib/system/files.ts";
import { findRoot, LOOPS } from "../lib/system/places.ts";
import { flagName, type GateCommandOptions, type GateFlags, readGateFlags } from "./gate_options.ts";
import type { Io } from "./io.ts";

/** What `lc gate` is about. A job has a `ledger` where it was found beside one, and then runs nothing unasked. */
export type Target =
  | { kind: "branch"; forLackOfJob?: boolean }
  | { kind: "ledger" }
  | { kind: "job"; job?: string; ledger?: string };

/** Flags that mean something for one kind of target only. */
const BRANCH_FLAGS = ["suite", "waive", "approved", "warn", "checks", "setup", "carry", "results", "timeout"] as const;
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
/** These are ignored beside --base. Without it, they show that a job or a ledger is meant. */
const LEDGER_FLAGS = [
  "decisions",
  "expectScopeCount",
  "expectScopeSha",
  "scopeCountCmd",
  "allowBlocked",
  "requireAgreement",
  "requireBoard",
  "replay",
] as const;

function meansDefaultLedger({ mode }: GateFlags): boolean {
  const hasJobs = Boolean(Deno.env.get("LOOP_JOB")) || exists(join(findRoot(), LOOPS));
  return exists(DEFAULT_LEDGER) ? !hasJobs || mode !== undefined : !hasJobs && mode !== undefined;
}

/** What is left of a job counts too, so that removing its contract does not leave an easier check. */
function meansJob(flags: GateFlags): boolean {
  if (Deno.env.get("LOOP_JOB") || [...RECORD_FLAGS, ...LEDGER_FLAGS].some((key) => flags[key] !== undefined)) {
    return true;
  }
  const loops = join(findRoot(), LOOPS);
  return listFolder(loops).some(({ name }) =>
    !name.startsWith(".") &&
    ["contract.jsonc", "seals.jsonl", "ledger.jsonl"].some((file) => exists(join(loops, name, file)))
  );
}

export function targetOf(flags: GateFlags): Target {
  if (flags.branch || flags.base !== undefined) return { kind: "branch" };
  if (flags.job !== undefined) return { kind: "job", job: flags.job, ledger: flags.ledger };
  const ledger = flags.ledger ?? (meansDefaultLedger(flags) ? DEFAULT_LEDGER : undefined);
  if (ledger === undefined) return meansJob(flags) ? { kind: "job" } : { kind: "branch", forLackOfJob: true };
  const folder = resolve(dirname(ledger));
  return exists(join(folder, "contract.jsonc")) ? { kind: "job", job: folder, ledger } : { kind: "ledger" };
}

/** Refuses a report that would be written over one of the records. */
export function checkDestinations(flags: GateFlags): void {
  for (const key of ["ledger", "verdicts", "decisions", "scope", "claims", "bulletin", "messages"] as const) {
    const path = flags[key];
    if (path && stat(path)?.isFile && flags.out?.some((out) => resolve(out) === resolve(path))) {
      throw new InputError(`--out would replace "${path}", which ${flagName(key)} names`);
    }
  }
}

export function optionsFor(target: Target, flags: GateFlags, io: Io): GateCommandOptions {
  if (flags.usageError) throw flags.usageError;
  const misplaced = target.kind === "branch"
    ? RECORD_FLAGS.find((key) => flags[key] !== undefined)
    : BRANCH_FLAGS.find((key) => flags[key] !== undefined);
  if (misplaced) {
    const hint = target.kind === "branch"
      ? undefined
      : "On a job, such terms are set by lc init, lc amend and lc decide";
    throw new InputError(
      `${flagName(misplaced)} ${target.kind === "branch" ? "does not go" : "goes only"} with --base or --branch`,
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
  return { ...readGateFlags(flags), progress: io.progress, announce: (text) => io.err(text) };
}
