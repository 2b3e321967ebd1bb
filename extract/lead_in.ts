import { isWithin } from "./markdown/document.ts";
import { readBox, readId } from "./markers.ts";
import { hasKeyword, obligationOf } from "./modality.ts";
import type { Passage } from "./passages.ts";

/** The passages of the list that follows a paragraph, nested ones included. */
export function* listAfter({ block, next }: Passage): Generator<Passage> {
  let top = next?.block.item;
  if (top?.leadIn !== block) return;
  for (let passage = next; passage; passage = passage.next) {
    const { item } = passage.block;
    if (item?.leadIn === block) top = item;
    else if (!isWithin(item, top)) return;
    yield passage;
  }
}

/** A passage as its list shows it, marker included. */
export function withMarker({ text, opensItem, block }: Passage): string {
  return opensItem ? `${block.item!.marker} ${text}` : text;
}

function standsAlone({ text }: Passage): boolean {
  return hasKeyword(text) || obligationOf(text) === "firm" || Boolean(readBox(text) ?? readId(text));
}

/**
 * Completes a claim that ends in a colon with the list that it leads into. A list whose entries are
 * requirements themselves is left to become rows of its own.
 */
export function completed(claim: string, passage: Passage): { claim: string; through?: Passage } {
  if (!/:[*_]*$/.test(claim)) return { claim };
  const entries: Passage[] = [];
  for (const entry of listAfter(passage)) {
    if (standsAlone(entry)) return { claim };
    entries.push(entry);
  }
  const prose = entries.filter(({ block }) => block.type !== "code");
  return { claim: [claim, ...prose.map(withMarker)].join(" "), through: entries.at(-1) };
}
