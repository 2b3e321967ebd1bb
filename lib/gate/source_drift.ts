import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { droppedIds, type Job } from "../job/job.ts";
import { scopeRow } from "../ledger/rows.ts";
import { shellQuote } from "../shell.ts";
import { readRecords } from "../system/records.ts";
import { shorten } from "../words.ts";
import type { Tally } from "./tally.ts";

/** Fails on each open task or ID'd item that the source has gained since the freeze. */
export async function checkSource(job: Job, tally: Tally): Promise<void> {
  const { contract: { watched }, root, seals, ledger } = job;
  if (watched.length === 0) return;
  const [{ extractFiles }, { missingFrom }, { isTracked }] = await Promise.all([
    import("../requirements/extract_files.ts"),
    import("../requirements/missing_from.ts"),
    import("../../extract/requirement.ts"),
  ]);
  const readable = async (
    paths: string[],
  ): Promise<Awaited<ReturnType<typeof extractFiles>>["requirements"]> => {
    try {
      return (await extractFiles(paths.map((path) => resolve(root, path)), { base: root })).requirements;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (paths.length > 1) return (await Promise.all(paths.map((path) => readable([path])))).flat();
      tally.warn("source-unreadable", {
        message: error.message,
        hint: "Restore the document, if it was not meant to go",
      });
      return [];
    }
  };
  const dropped = new Set<string | undefined>(droppedIds(seals));
  const retired = dropped.size > 0
    ? readRecords(resolve(job.folder, "scope.jsonl")).rows.map(scopeRow).filter(({ id }) => dropped.has(id))
    : [];
  const scope = [...ledger.scope ?? [], ...retired].map(({ id = "", claim = "" }) => ({ id, claim }));
  const added = new Set(seals.map(({ change }) => change?.kind === "add" && change.id));
  const taken = new Set(scope.map(({ id }) => id));
  for (const row of missingFrom(scope, await readable(watched))) {
    if (!isTracked(row) || row.doc_says_done || added.has(row.id)) continue;
    const id = taken.has(row.id) ? "" : ` --id ${shellQuote(row.id)}`;
    tally.fail("source-gained", {
      message: `The source has an open item that the scope lacks: ${shorten(`${row.own_id ?? ""} ${row.claim}`)}`,
      hint: `Run \`lc amend --add ${shellQuote(row.claim)}${id} --reason 'added to the source'\`, or undo a rewording`,
      location: row.src,
    });
  }
}
