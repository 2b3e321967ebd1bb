// How an author who states requirements outright thereby says that the rest of the document is commentary.
import { bodyOf, isTitledStep } from "../body.ts";
import type { Hit, Hits } from "../hits.ts";
import type { Passage } from "../passages.ts";

const MARKED_KINDS = new Set(["task", "normative", "scenario"]);
const FEWEST_MARKS = 3;
const MANY = 15;
/** What a paragraph counts for, beside an entry of a list or a row of a table. */
const PARAGRAPH_WEIGHT = 0.25;

/** The text under a boxed step is that step's body, whatever shape it has. */
export function* outsideSteps(passages: Passage[]): Generator<Passage> {
  let end = 0;
  for (const passage of passages) {
    if (passage.line <= end) continue;
    if (isTitledStep(passage)) end = bodyOf(passage).at(-1)?.end ?? end;
    yield passage;
  }
}

/** How many entries (table rows included) and paragraphs gave no row, background aside. */
function countUnmarked(hits: Hits): { entries: number; paragraphs: number } {
  const count = { entries: 0, paragraphs: 0 };
  for (const passage of outsideSteps(hits.passages)) {
    const { block: { type, item }, opensItem, isAside } = passage;
    if (isAside || hits.covers(passage)) continue;
    if (type === "row" || opensItem && !item!.parent) count.entries++;
    else if (type === "paragraph" && !item) count.paragraphs++;
  }
  return count;
}

/**
 * `marks`: boxes, ids, keywords or scenarios outnumber the rest. A few in a long document are no convention.
 * `words`: so many sentences say "must" or "should" that one which only describes is an explanation.
 */
export function conventionOf(hits: Hits, stated: Hit[]): "marks" | "words" | undefined {
  const { entries, paragraphs } = countUnmarked(hits);
  const marks = stated.filter(({ kind, ownId }) => ownId !== undefined || MARKED_KINDS.has(kind));
  // Many ids, keywords or scenarios are a template's, which also has long lists of advice. Bare boxes show less.
  const formal = marks.filter(({ kind, ownId }) => kind !== "task" || ownId !== undefined).length;
  const weight = marks.length + (formal >= MANY ? formal : 0);
  if (weight >= Math.max(FEWEST_MARKS, entries + paragraphs * PARAGRAPH_WEIGHT)) return "marks";
  const obligations = stated.filter(({ sentence }) => sentence !== undefined).length;
  return obligations >= Math.max(MANY, paragraphs) ? "words" : undefined;
}

/** The passages that come before a list or table which the rules have taken, in the same section. */
export function introductionsIn(hits: Hits): Set<Passage> {
  const found = new Set<Passage>();
  let listing: Passage | undefined;
  for (const passage of hits.passages.toReversed()) {
    const isEntry = passage.opensItem || passage.block.type === "row";
    if (isEntry && hits.in(passage).some(({ sentence }) => sentence === undefined)) listing = passage;
    else if (listing && listing.block.section === passage.block.section) found.add(passage);
  }
  return found;
}
