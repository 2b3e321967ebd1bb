import { basename, dirname, parse } from "node:path";
import { parseTree } from "npm:jsonc-parser@3.3.1";
import { oneLine } from "../../extract/markdown/inline.ts";
import { InputError, Refusal } from "../errors.ts";
import { editJsonc } from "../jsonc.ts";
import { readDocument } from "../requirements/documents.ts";
import { shellQuote } from "../shell.ts";
import { exists, readText, stat, writeAtomic } from "../system/files.ts";
import { displayPath, relativePath } from "../system/paths.ts";
import { coverageOf } from "./coverage.ts";
import { type DraftedPromise, draftPromise, inlineJson, renderPromise } from "./draft_promises.ts";
import { capsulePathOf, documentsAt, filesOf } from "./draft_targets.ts";
import { failures, judgeCapsule, type Judgement } from "./judge.ts";
import type { Capsule } from "./load.ts";
import { type OpenPage, pageOpener } from "./page.ts";
import { CAPSULE_FORMAT } from "./schema.ts";
import { selectCapsules } from "./select.ts";

/** Keeps a capsule short enough to review, and quick to verify. */
const MOST_PROMISES = 120;
/** A skill's main file comes before its reference pages, by about this many ranks. */
const PAGE_PENALTY = 2.5;

export interface DraftedCapsule {
  path: string;
  /** How many promises are new. */
  added: number;
  /** How many more passages read as promises. */
  leftOut: number;
  /** In a redraft, the pins that no longer held and were taken out. */
  dropped?: { id: string; pin: string }[];
}

interface NewPromises {
  promises: DraftedPromise[];
  /** The keys of the files that they read. */
  keys: Set<string>;
  leftOut: number;
}

/** Promises for what no check covers, in the order of the files and their lines. */
async function promisesFor(
  files: Map<string, string>,
  open: OpenPage,
  judgements: Judgement[],
  room: number,
): Promise<NewPromises> {
  const all = [...files].flatMap(([key, file]) => {
    const page = open(file)!;
    return coverageOf(page, judgements).uncovered
      .map((candidate) => ({ key, page, candidate, rank: candidate.rank + (key === "runtime" ? 0 : PAGE_PENALTY) }));
  });
  const chosen = new Set(all.toSorted((a, b) => a.rank - b.rank).slice(0, Math.max(0, room)));
  const promises = new Map<string, DraftedPromise>();
  const keys = new Set<string>();
  for (const { key, page, candidate } of all.filter((each) => chosen.has(each))) {
    const { says, checks } = await draftPromise(candidate, page);
    if (checks.length === 0) continue;
    const placed = checks.map((check) => key === "runtime" ? check : { file: key, ...check });
    promises.set(JSON.stringify(placed[0]), { says, checks: placed });
    keys.add(key);
  }
  return { promises: [...promises.values()], keys, leftOut: all.length - promises.size };
}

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
  writeAtomic(path, lines.join("\n"));
  return { path, added: promises.length, leftOut };
}

/** Adds to the list of promises as text, since an edit through the parser would lay out its last entry anew. */
function appended(text: string, rendered: string[]): string {
  const list = parseTree(text)!.children!.find(({ children }) => children![0]!.value === "promises")!.children![1]!;
  const last = list.children!.at(-1)!;
  const more = rendered.map((each) => `,\n${each}`).join("").replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  return text.slice(0, last.offset + last.length) + more + text.slice(last.offset + last.length);
}

/** The capsule's text less some checks, and less the promises and red fixtures that those leave empty. */
function without(text: string, { promises, clauses, red }: Capsule, stale: Judgement[]): string {
  const gone = new Set(stale.map(({ clause }) => clause));
  const isEmptied = (id: string): boolean => clauses.every((clause) => clause.id !== id || gone.has(clause));
  const places = [
    ...[...gone].filter(({ id }) => !isEmptied(id)).map(({ at }) => at).reverse(),
    ...promises.flatMap(({ id }, at) => isEmptied(id) ? [["promises", at]] : []).reverse(),
    ...red.flatMap(({ id }, at) => isEmptied(id) ? [["red", at]] : []).reverse(),
  ];
  return places.reduce((rest, at) => editJsonc(rest, at, undefined), text);
}

/** Keeps what holds and what was written by hand as a regex, drops the pins that do not hold, and pins what is new. */
async function redraft(document: string, path: string): Promise<DraftedCapsule> {
  const [capsule] = await selectCapsules([path]) as [Capsule];
  const open = pageOpener(capsule.root);
  const judgements = await judgeCapsule(capsule, open);
  const isPin = ({ clause }: Judgement): boolean => /^(?:states|keeps|guard)$/.test(clause.kind);
  const lostPins = failures(judgements).filter(isPin);
  const stale = failures(judgements).filter((each) =>
    isPin(each) || each.clause.kind === "limit" && lostPins.some(({ clause }) => clause.id === each.clause.id)
  );
  const keyOf = new Map([...capsule.files].map(([key, file]) => [file, key]));
  const files = new Map([...await filesOf(document)].map(([key, file]) => [
    keyOf.get(file) ?? (capsule.files.has(key) ? relativePath(dirname(path), file) : key),
    file,
  ]));
  const room = MOST_PROMISES + 1 - capsule.promises.length + lostPins.length;
  const { promises, keys, leftOut } = await promisesFor(files, open, judgements, room);
  if (promises.length === 0 && stale.length === capsule.clauses.length) {
    throw new Refusal(`Cannot redraft "${displayPath(path)}": no promise would be left`, "Delete the capsule");
  }
  const last = Math.max(0, ...capsule.promises.map(({ id }) => Number(/^PG-(\d+)$/.exec(id)?.[1] ?? 0)));
  const rendered = promises.map((promise, at) => renderPromise(`PG-${last + at + 1}`, promise));
  let text = without(appended(readText(path), rendered), capsule, stale);
  for (const key of keys) {
    if (!capsule.files.has(key)) text = editJsonc(text, ["files", key], relativePath(dirname(path), files.get(key)!));
  }
  writeAtomic(path, promises.length > 0 ? editJsonc(text, ["format"], CAPSULE_FORMAT) : text);
  const dropped = stale.map(({ clause: { id, kind, written } }) => ({
    id,
    pin: String(written[kind as keyof typeof written]),
  }));
  return { path, added: promises.length, leftOut, dropped };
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
