import { dirname, join } from "node:path";
import { Refusal } from "../errors.ts";
import type { Contract } from "../job/contract.ts";
import { CONTRACT } from "../job/load.ts";
import { allowMerges } from "../job/merging.ts";
import { firstSeal } from "../job/seal.ts";
import { now } from "../system/clock.ts";
import { attempt, exists, makeFolder, remove, removeLeftovers, writeAtomic } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { toJsonl } from "../system/records.ts";
import { saveTree } from "../tree/patches.ts";
import type { Trees } from "../tree/trees.ts";
import type { SourceItem } from "./source_item.ts";

const DRAFT = ".draft-";

export function alreadyThere(folder: string): Refusal {
  return new Refusal(
    `"${displayPath(folder)}" exists, and a job is never overwritten`,
    "Go on with `lc status`, or choose another name",
  );
}

export function scopeOf(items: readonly SourceItem[]): { id: string; claim: string }[] {
  return items.map(({ id, claim }) => ({ id, claim }));
}

/** Builds the folder beside its place and renames it, so that a job is whole or absent. */
export async function writeJob(
  folder: string,
  contract: Contract,
  items: SourceItem[],
  trees: Trees,
): Promise<void> {
  const scope = scopeOf(items);
  const seal = firstSeal(contract, scope);
  removeLeftovers(dirname(folder), DRAFT);
  const draft = join(dirname(folder), DRAFT + crypto.randomUUID());
  makeFolder(draft);
  try {
    const note = "// Sealed: any edit fails the gate. A job changes through `lc amend`, which writes to seals.jsonl.";
    writeAtomic(join(draft, CONTRACT), `${note}\n${JSON.stringify(contract, null, 2)}\n`);
    writeAtomic(join(draft, "scope.jsonl"), toJsonl(scope));
    writeAtomic(join(draft, "ledger.jsonl"), toJsonl(items.map(({ row }) => row)));
    writeAtomic(join(draft, "seals.jsonl"), toJsonl([{ seal, time: now().toISOString() }]));
    for (const name of ["verdicts", "proofs", "decisions"]) writeAtomic(join(draft, `${name}.jsonl`), "");
    allowMerges(draft);
    const { commit, tree } = contract.frozen;
    if (contract.mode === "done" && trees.repository.git) await saveTree(trees, draft, commit, tree);
    if (exists(folder)) throw alreadyThere(folder);
    attempt("create", folder, () => Deno.renameSync(draft, folder));
  } finally {
    remove(draft);
  }
}
