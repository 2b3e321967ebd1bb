import type { Requirement } from "../../extract/requirement.ts";
import { InputError } from "../errors.ts";
import type { Contract } from "../job/contract.ts";
import { Fields } from "../ledger/fields.ts";
import type { Row } from "../system/records.ts";

/** An item on its way into a job. */
export interface SourceItem {
  id: string;
  claim: string;
  section?: string;
  src?: string;
  /** Its row of the new job's ledger. */
  row: Record<string, unknown>;
  /** Where it was read. */
  location: string;
  /** The row of a document that it is, or stands for. */
  origin?: Requirement;
}

export interface Source {
  items: SourceItem[];
  /** The ids of the items that have sub-tasks. */
  parents: string[];
  /** What the contract keeps of it. */
  terms: Pick<Contract, "source" | "watched" | "part" | "unlisted" | "audit_checks">;
  warnings: string[];
}

/** What a new ledger row must not bring along: it would count as the item's verdict or fix. */
const JUDGED_FIELDS = new Set(["verdict", "fix", "fix_verdict", "no_change_reason", "proof_cmd", "evidence"]);

export function itemFrom(row: Row): SourceItem {
  const fields = new Fields(row);
  const [id, claim] = [fields.text("id"), fields.text("claim")];
  if (id === undefined || claim === undefined) {
    throw new InputError(
      `${row.location}: the row has no ${id === undefined ? "id" : "claim"}`,
      "Give each row an id and a claim",
    );
  }
  const kept = Object.entries(row.value).filter(([name]) => !JUDGED_FIELDS.has(name));
  const { section } = row.value;
  return {
    id,
    claim,
    section: typeof section === "string" ? section : undefined,
    src: fields.text("src"),
    row: { ...Object.fromEntries(kept), id, claim, status: "OPEN" },
    location: row.location,
  };
}
