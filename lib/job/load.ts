import { basename, dirname, join, resolve } from "node:path";
import { loadLedger } from "../ledger/load.ts";
import { scopeRow } from "../ledger/rows.ts";
import { StoredFormat } from "../stored.ts";
import { findRoot, LOOPS, stateFolderOf } from "../system/places.ts";
import type { Row } from "../system/records.ts";
import { validate } from "../validate.ts";
import { CHALLENGES, foldChallenges } from "./challenges.ts";
import { amended, ContractSchema, JOB_FORMAT } from "./contract.ts";
import { droppedIds, type Job } from "./job.ts";
import { MergedReader, splitContestedIds } from "./merging.ts";
import { RecordedRunSchema } from "./runs.ts";
import { currentSeal, readSeals, type Seal, sealProblem } from "./seal.ts";

export const CONTRACT = "contract.jsonc";
const STORED = new StoredFormat(JOB_FORMAT, ContractSchema);

/** The root that a job folder belongs to. */
export function rootOf(folder: string): string {
  const above = resolve(folder, "../../..");
  return join(above, LOOPS) === dirname(folder) ? above : findRoot(folder);
}

/**
 * The rows of the scope or the ledger as the amendments leave them. An item counts from the moment it is sealed, also
 * where `lc` was killed before it wrote the rest, and once, also where two branches added it.
 */
function amendedRows(rows: readonly Row[], seals: readonly Seal[]): Row[] {
  const dropped = new Set(droppedIds(seals));
  const added = seals.flatMap(({ change, location }): Row[] =>
    change?.kind === "add" ? [{ value: { id: change.id, claim: change.claim }, location }] : []
  );
  const addedIds = new Set(added.map(({ value }) => value.id));
  const unlisted = new Set(addedIds);
  return [...rows, ...added].filter(({ value: { id } }) =>
    !dropped.has(String(id)) && (!addedIds.has(id) || unlisted.delete(id))
  );
}

/** Reads a job. `root` differs from the folder's own for a worker in another work tree. */
export function loadJob(folder: string, root = rootOf(folder)): Job {
  const file = (name: string): string => join(folder, name);
  const { stored: frozen, document } = STORED.open(file(CONTRACT));

  const reader = new MergedReader();
  const scopeRows = reader.rows(file("scope.jsonl"));
  const ledgerRows = reader.rows(file("ledger.jsonl"));
  // Read after the two files that an amendment goes on to write, so that it is never behind them.
  const sealed = readSeals(reader.rows(file("seals.jsonl")));
  const seals = splitContestedIds(sealed);
  const runs = reader.rows(file("proofs.jsonl")).map(({ value, location }) =>
    validate(RecordedRunSchema, value, location)
  );
  // Read after the runs, since a run is written after its challenge.
  const challenges = foldChallenges(reader.rows(file(CHALLENGES)), runs);
  const paths = {
    ledger: file("ledger.jsonl"),
    verdicts: file("verdicts.jsonl"),
    decisions: file("decisions.jsonl"),
  };
  const contract = seals.reduce((contract, { change }) => change ? amended(contract, change) : contract, frozen);
  let state: string | undefined;
  return {
    name: basename(folder),
    folder,
    root,
    // Finding it writes a trial file, which a status can do without.
    get state() {
      return state ??= stateFolderOf(folder);
    },
    contract,
    seals,
    seal: currentSeal(seals),
    sealProblem: sealProblem(document.value, frozen.count, scopeRows.map(({ value }) => value), sealed),
    ledger: loadLedger(
      paths,
      {
        scope: amendedRows(scopeRows, seals).map(scopeRow),
        ledger: amendedRows(ledgerRows, seals),
        manual: contract.manual,
      },
      reader,
    ),
    runs: Map.groupBy(runs.filter(({ refused, challenge }) => !refused && !challenge), ({ item }) => item),
    allRuns: runs,
    challenges,
  };
}
