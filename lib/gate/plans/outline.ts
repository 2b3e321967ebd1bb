import { summariseBoard } from "../../ledger/board.ts";
import { isSettledIn, type Item, raisedFrom } from "../../ledger/fold.ts";
import type { Ledger } from "../../ledger/load.ts";
import type { Mode } from "../../ledger/rows.ts";
import type { ItemResult } from "../../result.ts";
import type { Row } from "../../system/records.ts";
import type { ResultOutline } from "../conclude.ts";

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

/** A field of the item's ledger row, or else of its verdict, such as `role`. */
function fieldOf({ raw, latest }: Item, name: string): string | undefined {
  const read = (row?: Row): string => row && Object.hasOwn(row.value, name) ? textOf(row.value[name]) : "";
  return read(raw) || read(latest?.raw) || undefined;
}

function itemResults(ledger: Ledger, mode: Mode, groupBy: string): ItemResult[] {
  const claims = new Map(ledger.scope?.map(({ id, claim }) => [id, claim]));
  const listed = ledger.items.map((item): ItemResult => {
    const { id, latest } = item;
    claims.set(id, claims.get(id) ?? item.claim);
    return {
      id,
      claim: claims.get(id) ?? "",
      src: item.src,
      group: fieldOf(item, groupBy) ?? fieldOf(item, "section") ?? "",
      kind: item.kind,
      verdict: latest?.verdict ?? "OPEN",
      finished: isSettledIn(mode, item),
      basis: undefined,
      grade: latest?.attestation && "attested",
      proof: latest?.proofCommand ?? latest?.attestation?.command,
      evidence: latest?.evidence ?? [],
      fix: latest?.fix ?? [],
      reason: latest?.verdict === "BLOCKED" ? latest.blockedReason : latest?.excuseReason ?? latest?.missing,
      note: latest?.note,
      role: latest?.role,
      lenses: latest && Object.keys(latest.lenses).length > 0 ? latest.lenses : undefined,
      agreement: latest?.k === undefined ? undefined : { agreed: latest.agreement ?? 0, of: latest.k },
      docSaysDone: item.docSaysDone,
      raisedFrom: latest && raisedFrom(latest),
      runs: [],
    };
  });
  for (const { id } of listed) claims.delete(id);
  // An item that was cut from the ledger still counts in "8 of 10".
  const cut = [...claims].flatMap(([id, claim = ""]): ItemResult[] =>
    id === undefined ? [] : [{
      id,
      claim,
      group: "",
      verdict: "OPEN",
      finished: false,
      evidence: [],
      fix: [],
      docSaysDone: false,
      runs: [],
    }]
  );
  return listed.concat(cut);
}

/** The records of a job or a plain ledger, as a result shows them. */
export function outlineOf(ledger: Ledger, mode: Mode, groupBy?: string): ResultOutline {
  groupBy ??= ledger.items.some((item) => fieldOf(item, "epic")) ? "epic" : "section";
  const { decisions, metrics, notes } = ledger;
  const board = ledger.board && summariseBoard(ledger.board);
  return { mode, groupBy, items: itemResults(ledger, mode, groupBy), decisions, board, metrics, notes };
}
