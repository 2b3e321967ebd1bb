import { resolve } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import type { Mode } from "../ledger/rows.ts";
import { Fields } from "../ledger/fields.ts";
import { readText } from "../system/files.ts";
import { displayPath, isInside, relativePath } from "../system/paths.ts";
import { parseRecords, type Row } from "../system/records.ts";
import { listSome } from "../words.ts";
import type { Job } from "../job/job.ts";

/** A row of the new job's ledger. */
export type SourceItem = { id: string; claim: string } & Record<string, unknown>;

export interface Source {
  items: SourceItem[];
  /** The paths that the items came from, from the root. */
  paths: string[];
  /** Those of them that are Markdown inside the project. */
  watched: string[];
  warnings: string[];
}

/** What a new ledger row must not bring along: it would count as the item's verdict or fix. */
const JUDGED_FIELDS = new Set(["verdict", "fix", "fix_verdict", "no_change_reason", "proof_cmd", "evidence"]);

function itemFrom(row: Row): SourceItem {
  const fields = new Fields(row);
  const [id, claim] = [fields.text("id"), fields.text("claim")];
  if (id === undefined || claim === undefined) {
    throw new InputError(
      `${row.location}: the row has no ${id === undefined ? "id" : "claim"}`,
      "Give each row an id and a claim",
    );
  }
  const kept = Object.entries(row.value).filter(([name]) => !JUDGED_FIELDS.has(name));
  return { ...Object.fromEntries(kept), id, claim, status: "OPEN" };
}

function scopeFileItems(path: string): Row[] {
  // With a line end added, a broken last line is an error and not a torn one: no item may drop out.
  return parseRecords(`${readText(path)}\n`, displayPath(path)).rows;
}

/** The items of Markdown documents and scope files. */
export async function readSource(
  from: readonly string[],
  mode: Mode,
  root: string,
  cwd: string,
): Promise<Source> {
  const paths = from.map((path) => path === "-" ? path : resolve(cwd, path));
  const isScopeFile = (path: string): boolean => /\.(jsonl|ndjson)$/i.test(path);
  const documents = paths.filter((path) => !isScopeFile(path));
  const extracted = documents.length === 0
    ? { requirements: [], warnings: [] }
    : await (await import("../requirements/scope_rows.ts")).extractScope(documents, root);
  const wanted = extracted.requirements.filter((row) => mode === "known" || !row.doc_says_done);
  const rows = [
    ...wanted.map((row) => ({ value: { ...row }, location: row.src })),
    ...paths.filter(isScopeFile).flatMap(scopeFileItems),
  ];
  const items = rows.map(itemFrom);
  if (items.length === 0) {
    const allTicked = extracted.requirements.length > 0;
    throw new Refusal(
      `Cannot freeze an empty scope: ${allTicked ? "every item is ticked" : "found no item"} in ${listSome(from)}`,
      allTicked
        ? "To check that they hold, use --mode known"
        : 'List the work as "- [ ] …" lines, or as {id, claim} rows of a .jsonl file',
    );
  }
  const seen = new Map<string, string>();
  for (const [at, { id }] of items.entries()) {
    const { location } = rows[at]!;
    if (seen.has(id)) {
      throw new InputError(
        `${location}: the id "${id}" is also at ${seen.get(id)}`,
        "Give each item its own id",
      );
    }
    seen.set(id, location);
  }
  const shown = (path: string): string => path === "-" ? path : relativePath(root, path) || ".";
  const watched = documents.filter((path) => path !== "-" && isInside(root, path)).map(shown);
  return { items, paths: paths.map(shown), watched, warnings: extracted.warnings };
}

/** What an audit found to be wrong, as the items of a job that mends it. */
export function sourceFromAudit({ name, folder, root, ledger }: Job): Source {
  const items = ledger.items.flatMap(({ raw, latest }) => {
    if (latest?.verdict !== "FAIL" && latest?.verdict !== "PARTIAL") return [];
    const { verdict, evidence, proofCommand, missing } = latest;
    return [{ ...itemFrom(raw), audit: { job: name, verdict, evidence, proof_cmd: proofCommand, missing } }];
  });
  const open = ledger.items.filter(({ latest }) => !latest?.verdict).map(({ id }) => id);
  if (items.length === 0) {
    throw new Refusal(
      `Cannot freeze an empty scope: "${name}" has no FAIL or PARTIAL item`,
      `See \`lc status --job ${name}\``,
    );
  }
  const warnings = open.length > 0
    ? [`"${name}" has no verdict yet on ${listSome(open)}, so this job leaves that out`]
    : [];
  return { items, paths: [relativePath(root, folder)], watched: [], warnings };
}
