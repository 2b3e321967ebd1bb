import type { Ledger } from "../../ledger/load.ts";
import { deliverablesOf } from "../../ledger/rows.ts";
import type { PlannedProof } from "../plan.ts";

/** The proofs that the verdicts give to run. */
export function proofsIn({ items }: Ledger): PlannedProof[] {
  return items.flatMap(({ id, claim = "", latest }) => {
    if (!latest?.verdict || latest.verdict === "BLOCKED" || latest.proofCommand === undefined) return [];
    const { verdict, proofCommand: command, fix, evidence, excuse, location, order } = latest;
    return [{
      id,
      claim,
      command,
      verdict,
      fix,
      evidence,
      derived: latest.derived.length > 0,
      deliverables: deliverablesOf(latest),
      excuse,
      location,
      order,
    }];
  });
}
