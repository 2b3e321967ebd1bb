import { resolve } from "node:path";
import type { Requirement } from "../../../extract/requirement.ts";
import { InputError } from "../../errors.ts";
import { droppedIds, type Job } from "../../job/job.ts";
import { scopeRow } from "../../ledger/rows.ts";
import { describeGaps, type Gap } from "../../requirements/gaps.ts";
import { readRecords } from "../../system/records.ts";
import { count } from "../../words.ts";
import { type DocumentsSeen, SOURCE_DOCUMENT_RULES } from "../rules/source_document.ts";
import type { Stage } from "../stage.ts";

type Read = { requirements: Requirement[]; gaps: Gap[] };

/** What the documents that can be read hold. Why another cannot goes to `unreadable`. */
async function readDocuments(paths: string[], root: string, unreadable: string[]): Promise<Read[]> {
  const { extractWithGaps } = await import("../../requirements/extract_files.ts");
  try {
    return [await extractWithGaps(paths.map((path) => resolve(root, path)), { base: root })];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (paths.length > 1) {
      return (await Promise.all(paths.map((path) => readDocuments([path], root, unreadable)))).flat();
    }
    unreadable.push(error.message);
    return [];
  }
}

/** A pass speaks for the items alone, so the receipt says how much of the source is none. */
function remarksOn(gaps: Gap[], leftOut: number): string[] {
  return [
    ...gaps.length > 0 ? [`${describeGaps(gaps, 2)} gave no item`] : [],
    ...leftOut > 0 ? [`${count(leftOut, "unmarked row")} of the source left out`] : [],
  ];
}

/** Has the document that the items came from gained an open task or ID'd item since the freeze? */
export const sourceDocument: Stage<{ job: Job }, DocumentsSeen & { remarks: string[] }> = {
  always: true,
  async observe({ job: { contract: { watched }, root, folder, seals, sealProblem, ledger } }) {
    if (sealProblem || watched.length === 0) return undefined;
    const unreadable: string[] = [];
    const [documents, { missingFrom }, { isTracked }] = await Promise.all([
      readDocuments(watched, root, unreadable),
      import("../../requirements/missing_from.ts"),
      import("../../../extract/requirement.ts"),
    ]);
    const requirements = documents.flatMap(({ requirements }) => requirements);
    const dropped = new Set<string | undefined>(droppedIds(seals));
    const retired = dropped.size > 0
      ? readRecords(resolve(folder, "scope.jsonl")).rows.map(scopeRow).filter(({ id }) => dropped.has(id))
      : [];
    const scope = [...ledger.scope ?? [], ...retired].map(({ id = "", claim = "" }) => ({ id, claim }));
    const added = new Set(seals.map(({ change }) => change?.kind === "add" && change.id));
    const taken = new Set(scope.map(({ id }) => id));
    const lacked = missingFrom(scope, requirements).filter((row) => !row.doc_says_done && !added.has(row.id));
    const gained = lacked.filter(isTracked)
      .map(({ id, own_id, claim, src }) => ({ claim, ownId: own_id, freeId: taken.has(id) ? undefined : id, src }));
    const remarks = remarksOn(documents.flatMap(({ gaps }) => gaps), lacked.length - gained.length);
    return { unreadable, gained, remarks };
  },
  rules: SOURCE_DOCUMENT_RULES,
  note: ({ remarks }) => ({ remarks }),
};
