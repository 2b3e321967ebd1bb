import { resolve } from "node:path";
import { isTracked, type Requirement } from "../../../extract/requirement.ts";
import { droppedIds, type Job, takenIds } from "../../job/job.ts";
import { describePart } from "../../job/status.ts";
import { scopeRow } from "../../ledger/rows.ts";
import { describeGaps, type Gap } from "../../requirements/gaps.ts";
import { readRecords } from "../../system/records.ts";
import type { ItemBox } from "../../tasks/boxes.ts";
import { chosenRows } from "../../tasks/part.ts";
import { count } from "../../words.ts";
import { type DocumentsSeen, SOURCE_DOCUMENT_RULES } from "../rules/source_document.ts";
import type { Stage } from "../stage.ts";

/** A pass speaks for the items alone, so the receipt says how much of the source is none. */
function remarksOn(gaps: Gap[], leftOut: number): string[] {
  return [
    ...gaps.length > 0 ? [`${describeGaps(gaps, 2)} gave no item`] : [],
    ...leftOut > 0 ? [`${count(leftOut, "unmarked row")} of the source left out`] : [],
  ];
}

/** The rows that belong to the job's part of the plan. A heading that was renamed is known by the items under it. */
function rowsInPart({ contract: { part } }: Job, rows: Requirement[], boxes: ItemBox[]): Set<Requirement> {
  if (!part?.choice) return new Set(rows);
  const { sections, ids } = part.choice;
  const named = new Set(chosenRows(part.choice, rows));
  const moved = sections.length > 0 && ids.length === 0
    ? boxes.flatMap(({ row }) => row && !named.has(row) ? row.section : [])
    : [];
  return new Set([...named, ...rows.filter(({ section }) => moved.includes(section))]);
}

/** The items that the job has, has had, or knew of and left out. */
function knownAtFreeze({ contract, folder, seals, ledger }: Job): { id: string; claim: string }[] {
  const dropped = new Set<string | undefined>(droppedIds(seals));
  const retired = dropped.size > 0
    ? readRecords(resolve(folder, "scope.jsonl")).rows.map(scopeRow).filter(({ id }) => dropped.has(id))
    : [];
  const { unlisted = [] } = contract;
  const reworded = new Set(unlisted.flatMap(({ item }) => item ?? []));
  const scope = [...ledger.scope ?? [], ...retired].map(({ id = "", claim = "" }) => ({ id, claim }));
  return [...scope.filter(({ id }) => !reworded.has(id)), ...unlisted];
}

/** Has the document that the items came from gained an open task or ID'd item, and are its ticks true? */
export const sourceDocument: Stage<{ job: Job }, DocumentsSeen & { remarks: string[] }> = {
  always: true,
  async observe({ job }) {
    const { contract, seals, sealProblem, ledger } = job;
    if (sealProblem) return undefined;
    const part = [describePart(contract) ?? []].flat();
    const isWatched = contract.watched.length > 0;
    const checksTicks = contract.mode === "done" && (isWatched || ledger.items.some(({ src }) => src));
    if (!isWatched && !checksTicks) return { unreadable: [], gained: [], falseTicks: [], remarks: part };
    const [{ boxesOf, readJobDocuments }, { missingFrom }] = await Promise.all([
      import("../../tasks/boxes.ts"),
      import("../../requirements/missing_from.ts"),
    ]);
    const { requirements, gaps, unreadable } = await readJobDocuments(job);
    const boxes = boxesOf(job, requirements);
    // Whether a challenge still holds an item open is for this very run to find.
    const passed = new Set(ledger.items.filter(({ latest }) => latest?.verdict === "PASS").map(({ id }) => id));
    const falseTicks = boxes.flatMap(({ id, row }) =>
      checksTicks && !passed.has(id) && row?.doc_says_done ? [{ id, src: row.src }] : []
    );
    if (!isWatched) return { unreadable: [], gained: [], falseTicks, remarks: part };

    const added = new Set(seals.map(({ change }) => change?.kind === "add" && change.id));
    const taken = new Set(takenIds(job));
    const inPart = rowsInPart(job, requirements, boxes);
    const lacked = missingFrom(knownAtFreeze(job), requirements)
      .filter((row) => inPart.has(row) && !row.doc_says_done && !added.has(row.id));
    const gained = lacked.filter(isTracked)
      .map(({ id, own_id, claim, src }) => ({ claim, ownId: own_id, freeId: taken.has(id) ? undefined : id, src }));
    return { unreadable, gained, falseTicks, remarks: [...part, ...remarksOn(gaps, lacked.length - gained.length)] };
  },
  rules: SOURCE_DOCUMENT_RULES,
  note: ({ remarks }) => ({ remarks }),
};
