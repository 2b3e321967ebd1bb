import { idFromText, wordingOf } from "../../extract/ids.ts";
import { sentencesOf } from "../../extract/markdown/sentences.ts";
import { readBox, readId } from "../../extract/markers.ts";
import { isTracked, type Requirement } from "../../extract/requirement.ts";

export interface ScopeItem {
  id: string;
  claim: string;
  /** `path:line`, where its author says that it comes from. */
  src?: string;
}

/** A claim's words, less the marker, box, id and tags that someone may have copied with it or left out. */
export function bareClaim(claim: string): string {
  const entry = claim.trim().replace(/^(?:[-*+]|\d+[.)])\s+(?=\[)/, "");
  const unboxed = readBox(entry)?.rest ?? entry;
  return wordingOf((readId(unboxed, true)?.rest || unboxed).replace(/^(?:\[(?:P|US\d+)\]\s+|\(P\)\s+)+/, ""));
}

/** An id less the file and the count that tell it from its twins, since both change when items move. */
function bareId(id: string): string {
  return id.replace(/^.*:|#\d+$/gs, "");
}

/** Pairs rows with scope items that have the same key, one to one and in order, and gives what is left. */
function pairOff<Row extends ScopeItem>(
  scope: ScopeItem[],
  rows: Row[],
  keyOf: (item: ScopeItem) => string,
): [ScopeItem[], Row[]] {
  const waiting = Map.groupBy(scope, keyOf);
  const unpaired = rows.filter((row) => !waiting.get(keyOf(row))?.pop());
  return [[...waiting.values()].flat(), unpaired];
}

/**
 * What the documents ask for and a scope lacks, in the documents' order. Items are matched by their words,
 * one to one; ids only decide between items that have the same words. A paraphrase does not match, since it may
 * ask for less.
 */
export function missingFrom(
  scope: readonly ScopeItem[],
  requirements: readonly Requirement[],
): Requirement[] {
  const words = new Map<ScopeItem, string>(
    [...scope, ...requirements].map((item) => [item, bareClaim(item.claim)]),
  );
  const byWords = (item: ScopeItem): string => words.get(item)!;
  const wasUnique = new Set(
    scope.filter(({ id, claim }) => id === idFromText(wordingOf(claim))).map(byWords),
  );
  // A ticked twin was left out of the scope on purpose, unless the id shows that there was no twin then.
  // A task has first call on its words, before a remark that repeats them.
  const rank = (row: Requirement): number =>
    (isTracked(row) ? 0 : 2) + Number(wasUnique.has(byWords(row)) !== Boolean(row.doc_says_done));
  let [items, rows] = [[...scope], requirements.toSorted((a, b) => rank(a) - rank(b))];
  [items, rows] = pairOff(items, rows, (item) => `${item.id.replace(/#\d+$/, "")} ${byWords(item)}`);
  [items, rows] = pairOff(items, rows, (item) => `${bareId(item.id)} ${byWords(item)}`);
  [items, rows] = pairOff(items, rows, byWords);

  // A person may quote a paragraph as one item, split one item in two, or put the lead-in in front.
  const sentences = (claim: string): string[] => sentencesOf(claim).map(({ text }) => bareClaim(text));
  const quoted = new Set(items.flatMap(({ claim }) => sentences(claim)));
  const isQuoted = (claim: string): boolean => sentences(claim).every((sentence) => quoted.has(sentence));
  const missing = new Set(
    rows.filter(({ claim, context }) => !isQuoted(claim) && !(context && isQuoted(`${context} ${claim}`))),
  );
  return requirements.filter((row) => missing.has(row));
}
