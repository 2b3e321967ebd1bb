// A plan may ask for a test in one task, and for the code that makes it pass in a later one.
import { Refusal } from "../errors.ts";
import type { Job } from "../job/job.ts";
import { statusOf } from "../job/status.ts";
import { ownCheckHint } from "../ledger/next_step.ts";
import { needsIn } from "../ledger/rows.ts";
import type { Changes } from "../proof/changes.ts";
import { Proof } from "../proof/proof.ts";
import { type Claimed, requireChange } from "./require_red.ts";
import { inconclusive, otherHolder } from "./step.ts";

/** The open items that could make an item's test pass: those that need it, or where none does, all after it. */
function laterWork(job: Job, id: string): string[] {
  const work = job.ledger.items.filter((item) => item.id === id || !item.manual);
  const dependants = work.filter(({ raw }) => needsIn(raw.value).includes(id));
  const later = dependants.length > 0 ? dependants : work.slice(work.findIndex((item) => item.id === id) + 1);
  const open = new Set(statusOf(job).remaining.map(({ id }) => id));
  return later.map(({ id }) => id).filter((id) => open.has(id));
}

/** For a `--check-only` test that fails, the items until which it may. Undefined where that does not apply. */
export function failsUntil(job: Job, changes: Changes, { proof, run }: Claimed): string[] | undefined {
  const later = proof.excuse === "check-only" && !run.passed ? laterWork(job, proof.id) : [];
  // A run that exits 0 and does not pass has run no test.
  if (later.length === 0 || run.exit === 0) return undefined;
  const refusal = inconclusive(run);
  if (refusal) throw refusal;
  const holder = otherHolder(job, proof.id, new Proof(proof.command), true);
  if (holder) throw new Refusal(`${holder} already holds this proof`, ownCheckHint(proof.id));
  requireChange(job, changes, proof);
  return later;
}
