import { resolve } from "node:path";
import { isTracked, type Requirement } from "../../extract/requirement.ts";
import { InputError, Refusal } from "../errors.ts";
import type { Mode } from "../ledger/rows.ts";
import { readText } from "../system/files.ts";
import { displayPath, isInside, relativePath } from "../system/paths.ts";
import { parseRecords } from "../system/records.ts";
import type { TaskOrder } from "../tasks/dependencies.ts";
import { type Choice, chosenRows, readChoice } from "../tasks/part.ts";
import { count, listSome } from "../words.ts";
import { itemFrom, type Source, type SourceItem } from "./source_item.ts";
import { withNeeds } from "./source_order.ts";

export interface SourceOptions {
  mode: Mode;
  /** Markdown files, folders or globs, or scope files that end in `.jsonl`. */
  from?: string[];
  /** The documents that a scope file was written from. The gate watches them for new tasks. */
  source?: string[];
  /** Takes only the items under these headings, and those that `ids` names. */
  section?: string[];
  /** Ids, and ranges such as `T4..T9`. */
  ids?: string[];
}

const isScopeFile = (path: string): boolean => /\.(jsonl|ndjson)$/i.test(path);

function scopeFileItems(path: string): SourceItem[] {
  // With a line end added, a broken last line is an error and not a torn one: no item may drop out.
  return parseRecords(`${readText(path)}\n`, displayPath(path)).rows.map(itemFrom);
}

function requireOwnIds(items: readonly SourceItem[]): void {
  const seen = new Map<string, string>();
  for (const { id, location } of items) {
    if (seen.has(id)) {
      throw new InputError(`${location}: the id "${id}" is also at ${seen.get(id)}`, "Give each item its own id");
    }
    seen.set(id, location);
  }
}

async function readDocuments(
  paths: readonly string[],
  root: string,
): Promise<{ requirements: Requirement[]; orders: TaskOrder[]; warnings: string[] }> {
  if (paths.length === 0) return { requirements: [], orders: [], warnings: [] };
  const [{ extractScope }, { taskOrdersOf }] = await Promise.all([
    import("../requirements/scope_rows.ts"),
    import("../tasks/read_plan.ts"),
  ]);
  const { requirements, warnings } = await extractScope(paths, root);
  return { requirements, orders: taskOrdersOf(requirements, root), warnings };
}

/** Gives each item of a scope the row that it stands for, and that row's place and body where it has none. */
async function withOrigins(items: SourceItem[], rows: readonly Requirement[]): Promise<SourceItem[]> {
  if (rows.length === 0) return items;
  const { same, reworded } = (await import("../tasks/pairing.ts")).pairWithRows(items, rows);
  return items.map((item) => {
    const origin = same.get(item) ?? reworded.get(item);
    if (!origin) return item;
    const { src, section, body } = origin;
    return { ...itemFrom({ value: { src, section, body, ...item.row }, location: item.location }), origin };
  });
}

function emptyScope(from: readonly string[], allTicked: boolean, choice: Choice | undefined): Refusal {
  const where = `${choice ? "that part of " : ""}${listSome(from)}`;
  return new Refusal(
    `Cannot freeze an empty scope: ${allTicked ? "every item is ticked" : "found no item"} in ${where}`,
    allTicked
      ? "To check that they hold, use --mode known"
      : 'List the work as "- [ ] …" lines, or as {id, claim} rows of a .jsonl file',
  );
}

function checkSources(sources: readonly string[], documents: readonly string[], root: string): void {
  if (sources.length > 0 && documents.length > 0) {
    throw new InputError(
      "--source is for a scope in JSONL",
      "Leave it out: the gate watches the Markdown of --from anyway",
    );
  }
  const unwatchable = sources.find((path) => path === "-" || isScopeFile(path) || !isInside(root, path));
  if (unwatchable) {
    throw new InputError(
      `Cannot use --source "${displayPath(unwatchable)}"`,
      "Name a Markdown document inside the project",
    );
  }
}

/** The rows whose words the scope will lack: those that it leaves out, and those that an item has in other words. */
function unlistedRows(items: readonly SourceItem[], leftOut: readonly Requirement[]): Source["terms"]["unlisted"] {
  const rows = [
    ...items.flatMap(({ id, claim, origin }) =>
      origin && origin.claim !== claim ? [{ id: origin.id, claim: origin.claim, item: id }] : []
    ),
    ...leftOut.map(({ id, claim }) => ({ id, claim })),
  ];
  return rows.length > 0 ? rows : undefined;
}

function unmatchedWarnings(leftOut: readonly Requirement[]): string[] {
  const rows = listSome(leftOut.map(({ id, src }) => `${id} (${src})`));
  return rows
    ? [`the scope has no row with the words, id or src of ${count(leftOut.length, "open item")}: ${rows}`]
    : [];
}

/** The items of Markdown documents and scope files. */
export async function readSource(options: SourceOptions, root: string, cwd: string): Promise<Source> {
  const { mode, from = [], section = [], ids = [] } = options;
  const locate = (path: string): string => path === "-" ? path : resolve(cwd, path);
  const [paths, sources] = [from.map(locate), (options.source ?? []).map(locate)];
  const documents = paths.filter((path) => !isScopeFile(path));
  checkSources(sources, documents, root);
  const isByHand = sources.length > 0;
  const { requirements, orders, warnings } = await readDocuments([...documents, ...sources], root);
  const listed = paths.filter(isScopeFile).flatMap(scopeFileItems);
  const all = isByHand ? await withOrigins(listed, requirements) : [
    ...requirements.map((origin) => ({ ...itemFrom({ value: { ...origin }, location: origin.src }), origin })),
    ...listed,
  ];

  const isOpen = (row?: Requirement): boolean => mode === "known" || !row?.doc_says_done;
  // What a scope lists is wanted, ticked or not.
  const wanted = isByHand ? all : all.filter(({ origin }) => isOpen(origin));
  requireOwnIds(wanted);
  const choice = readChoice(section, ids, all);
  const chosen = new Set(choice ? chosenRows(choice, all) : all);
  const items = wanted.filter((item) => chosen.has(item));
  if (items.length === 0) throw emptyScope(from, chosen.size > 0, choice);

  // Whoever wrote a scope has judged the prose of its document, so there only boxes and ids count as left out.
  const offered = requirements.filter((row) => isOpen(row) && (!isByHand || isTracked(row)));
  const origins = new Set(items.map(({ origin }) => origin));
  const leftOut = offered.filter((row) => !origins.has(row));
  const [taken, open] = isByHand && offered.length > 0
    ? [offered.length - leftOut.length, offered.length]
    : [items.length, wanted.length];
  const ordered = withNeeds(items, { mode, orders, leftOut, known: [...all, ...requirements] });
  const shown = (path: string): string => path === "-" ? path : relativePath(root, path) || ".";
  return {
    ...ordered,
    terms: {
      source: paths.map(shown),
      watched: [...documents, ...sources].filter((path) => path !== "-" && isInside(root, path)).map(shown),
      part: choice || taken < open ? { taken, open, choice } : undefined,
      unlisted: unlistedRows(items, leftOut),
    },
    warnings: [...isByHand ? unmatchedWarnings(choice ? [] : leftOut) : warnings, ...ordered.warnings],
  };
}
