import { resolve } from "node:path";
import type { Requirement } from "../../../extract/requirement.ts";
import { InputError } from "../../errors.ts";
import { droppedIds, type Job } from "../../job/job.ts";
import { scopeRow } from "../../ledger/rows.ts";
import { readRecords } from "../../system/records.ts";
import { type DocumentsSeen, SOURCE_DOCUMENT_RULES } from "../rules/source_document.ts";
import type { Stage } from "../stage.ts";

/** The requirements of the documents that can be read. Why another cannot goes to `unreadable`. */
async function readDocuments(paths: string[], root: string, unreadable: string[]): Promise<Requirement[]> {
  const { extractFiles } = await import("../../requirements/extract_files.ts");
  try {
    return (await extractFiles(paths.map((path) => resolve(root, path)), { base: root })).requirements;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (paths.length > 1) {
      return (await Promise.all(paths.map((path) => readDocuments([path], root, unreadable)))).flat();
    }
    unreadable.push(error.message);
    return [];
  }
}

/** Has the document that the items came from gained an open task or ID'd item since the freeze? */
export const sourceDocument: Stage<{ job: Job }, DocumentsSeen> = {
  always: true,
  async observe({ job: { contract: { watched }, root, folder, seals, sealProblem, ledger } }) {
    if (sealProblem || watched.length === 0) return undefined;
    const unreadable: string[] = [];
    const [requirements, { missingFrom }, { isTracked }] = await Promise.all([
      readDocuments(watched, root, unreadable),
      import("../../requirements/missing_from.ts"),
      import("../../../extract/requirement.ts"),
    ]);
    const dropped = new Set<string | undefined>(droppedIds(seals));
    const retired = dropped.size > 0
      ? readRecords(resolve(folder, "scope.jsonl")).rows.map(scopeRow).filter(({ id }) => dropped.has(id))
      : [];
    const scope = [...ledger.scope ?? [], ...retired].map(({ id = "", claim = "" }) => ({ id, claim }));
    const added = new Set(seals.map(({ change }) => change?.kind === "add" && change.id));
    const taken = new Set(scope.map(({ id }) => id));
    const gained = missingFrom(scope, requirements)
      .filter((row) => isTracked(row) && !row.doc_says_done && !added.has(row.id))
      .map(({ id, own_id, claim, src }) => ({ claim, ownId: own_id, freeId: taken.has(id) ? undefined : id, src }));
    return { unreadable, gained };
  },
  rules: SOURCE_DOCUMENT_RULES,
};
