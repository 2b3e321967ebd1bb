import { Proof } from "../proof/proof.ts";
import type { VerdictRow } from "./rows.ts";

const proofs = new WeakMap<VerdictRow, Proof>();

/** A verdict's proof, parsed once for all rules. It is kept out of the fold, so that a status loads no shell parser. */
export function proofOf(row: VerdictRow): Proof | undefined {
  if (row.proofCommand !== undefined && !proofs.has(row)) proofs.set(row, new Proof(row.proofCommand));
  return proofs.get(row);
}
