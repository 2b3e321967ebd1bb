import { join } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import type { Verdict } from "../ledger/rows.ts";
import { holdingsOf, liveBulletins } from "../ledger/board.ts";
import { VERDICTS } from "../ledger/fold.ts";
import { shellQuote } from "../shell.ts";
import { now } from "../system/clock.ts";
import { appendRecords } from "../system/records.ts";
import { withoutSecrets } from "../system/secrets.ts";
import { claimIfFree } from "../job/claims.ts";
import type { Job } from "../job/job.ts";
import { holdsOf } from "../job/leases.ts";
import { loadJob } from "../job/load.ts";
import { takeOwnership } from "../job/session.ts";
import { statusOf } from "../job/status.ts";
import { secretsInCommand } from "./secret_warnings.ts";
import type { Step, StepOptions } from "./step.ts";

/** What any verdict may carry about who reached it, and how. */
export interface VerdictOptions extends StepOptions {
  /** The worker's role on the board. */
  role?: string;
  /** The ids of the bulletins that it took into account. */
  seen?: string[];
  /** A panel's verdicts, by lens. */
  lenses?: Record<string, string>;
  /** How many repeats of one question agreed. */
  agreement?: { agreed: number; of: number };
  note?: string;
}

/** Refuses, before any check runs, what `recordVerdict` could not write. */
export function checkVerdictOptions(
  job: Job,
  { id, role, seen = [], lenses = {} }: VerdictOptions,
): void {
  const { board } = job.ledger;
  const unknown = seen.find((bulletin) => !board?.bulletins.some(({ id }) => id === bulletin));
  if (unknown !== undefined) throw new InputError(`There is no bulletin "${unknown}"`);
  const odd = Object.values(lenses).find((word) => !VERDICTS.some((verdict) => verdict === word.toUpperCase()));
  if (odd !== undefined) {
    throw new InputError(`"${odd}" is not a verdict`, "Use PASS, FAIL, PARTIAL or BLOCKED");
  }
  // A lease that has run out is taken over by a claim, since the steps on the item would renew it.
  const hold = holdsOf(job).get(id);
  if (role === undefined || hold === undefined || hold.role === role) return;
  const as = `--as ${shellQuote(role)}`;
  throw hold.expired
    ? new Refusal(
      `The lease of ${hold.role} on ${id} has run out`,
      `Take it over with \`lc board claim ${shellQuote(id)} ${as}\``,
    )
    : new Refusal(`${hold.role} holds ${id}`, `Take another item with \`lc next ${as}\``);
}

/** What the gate will hold against this verdict, said while it is cheap to fix. */
function warningsFor(
  { ledger: { board } }: Job,
  verdict: Verdict,
  { id, role, seen = [], lenses = {} }: VerdictOptions,
): string[] {
  const unseen = liveBulletins(board?.bulletins ?? []).filter((bulletin) =>
    bulletin.scope.includes(id) && !seen.includes(bulletin.id)
  );
  const unclaimed = role === undefined && board?.claims?.every(({ item }) => item !== id);
  const failed = Object.keys(lenses).filter((name) => verdict === "PASS" && lenses[name]!.toUpperCase() !== "PASS");
  return [
    ...unseen.map((bulletin) =>
      `The gate will fail until this is recorded with --seen ${bulletin.id}: ${bulletin.fact}`
    ),
    ...unclaimed ? [`The gate will fail until it is claimed: lc board claim ${shellQuote(id)} --as <role>`] : [],
    ...failed.map((name) => `The gate will fail while the lens "${name}" does not pass`),
  ];
}

export async function recordVerdict(
  job: Job,
  options: VerdictOptions,
  row: { verdict: Verdict } & Record<string, unknown>,
  summary: string,
): Promise<Step> {
  const { id, role, seen, lenses = {}, agreement, note } = options;
  const claims = job.ledger.board?.claims;
  if (role !== undefined && claims) await claimIfFree(job, id, role);
  const panel = Object.entries(lenses).map(([name, word]) => [name, word.toUpperCase()]);
  const typed = Object.keys(row).filter((name) => /_reason$|^missing$/.test(name));
  await appendRecords(join(job.folder, "verdicts.jsonl"), [{
    id,
    ...row,
    ...Object.fromEntries(typed.map((name) => [name, withoutSecrets(job.root, row[name] as string)])),
    note: withoutSecrets(job.root, note),
    role: role ?? holdingsOf(claims).holders.get(id),
    bulletins_seen: seen,
    lenses: panel.length > 0 ? Object.fromEntries(panel) : undefined,
    ...agreement && { check: "judgement", k: agreement.of, agreement: agreement.agreed },
    time: now().toISOString(),
  }]);
  takeOwnership(job);
  const { next, remaining, total } = statusOf(loadJob(job.folder, job.root));
  return {
    job: job.name,
    id,
    summary: `${summary} (${remaining.length} of ${total} left)`,
    warnings: [...warningsFor(job, row.verdict, options), ...secretsInCommand(job.root, row.proof_cmd)],
    next: role !== undefined && remaining.length > 0 ? `lc next --as ${shellQuote(role)}` : next,
  };
}
