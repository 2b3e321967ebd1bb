import { basename, dirname, parse } from "node:path";
import { oneLine } from "../../extract/markdown/inline.ts";
import { InputError, Refusal } from "../errors.ts";
import { readDocument } from "../requirements/documents.ts";
import { shellQuote } from "../shell.ts";
import { exists, stat, writeUsersFile } from "../system/files.ts";
import { displayPath, relativePath } from "../system/paths.ts";
import { renderPromise } from "./draft_promises.ts";
import { capsulePathOf, documentsAt, filesOf } from "./draft_targets.ts";
import { inlineJson } from "./inline_json.ts";
import { type DraftedCapsule, MOST_PROMISES, promisesFor } from "./new_promises.ts";
import { pageOpener } from "./page.ts";
import { redraft } from "./redraft.ts";
import { CAPSULE_FORMAT } from "./schema.ts";

export type { DraftedCapsule };

async function firstDraft(document: string, path: string): Promise<DraftedCapsule | undefined> {
  const files = await filesOf(document);
  const { promises, keys, leftOut } = await promisesFor(files, pageOpener(Deno.cwd()), [], MOST_PROMISES);
  if (promises.length === 0) return undefined;
  promises.unshift({ says: "The runtime exists", checks: [{ exists: true }] });
  const { name } = parse(document);
  const named = [...files].filter(([key]) => key === "runtime" || keys.has(key))
    .map(([key, file]) => [key, relativePath(dirname(path), file)]);
  const lines = [
    `// What ${oneLine(basename(document))} promises. \`lc verify\` fails when an edit breaks one of these.`,
    "{",
    `  "format": ${CAPSULE_FORMAT},`,
    `  "name": ${JSON.stringify(/^(?:skill|readme|index)$/i.test(name) ? basename(dirname(document)) : name)},`,
    `  "files": ${inlineJson(Object.fromEntries(named))},`,
    `  "promises": [\n${promises.map((promise, at) => renderPromise(`PG-${at + 1}`, promise)).join(",\n")}\n  ]`,
    "}\n",
  ];
  writeUsersFile(path, lines.join("\n"));
  return { path, added: promises.length, leftOut };
}

/**
 * Writes a capsule beside a document, or beside each one below a folder, from its restrictions, duties, guards and
 * commands. A capsule that exists is left alone unless `again` is set.
 */
export async function draftCapsules(given: string, again = false): Promise<DraftedCapsule[]> {
  const documents = await documentsAt(given);
  // Names a file that is missing or binary before anything is written.
  if (!stat(given)?.isDirectory) readDocument(documents[0]!);
  const drafts: DraftedCapsule[] = [];
  let existing: string | undefined;
  for (const document of documents) {
    const path = await capsulePathOf(document);
    if (exists(path) && !again) existing = path;
    else drafts.push(...[await (exists(path) ? redraft : firstDraft)(document, path) ?? []].flat());
  }
  if (drafts.length > 0) return drafts;
  if (existing) {
    throw new InputError(
      `Cannot draft "${displayPath(existing)}": it already exists`,
      `After a rewrite, bring it up to date: lc verify --init ${shellQuote(given)} --redraft`,
    );
  }
  throw new Refusal(
    `Found no promise, guard or limit in "${given}"`,
    'State them in the document ("This command never …"), or write the capsule by hand',
  );
}
