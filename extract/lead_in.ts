import { isWithin, type ListItem } from "./markdown/document.ts";
import { readBox, readId } from "./markers.ts";
import { hasKeyword, obligationOf } from "./modality.ts";
import type { Passage } from "./passages.ts";
import type { RuleMatch } from "./rule.ts";

/** Whether a text ends in a colon. */
export function leadsIn(text: string): boolean {
  return /[:：][*_]*$/.test(text.slice(-4));
}

/** The passages of the list that follows a paragraph, nested ones included. */
function* listAfter({ block, next }: Passage): Generator<Passage> {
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

type Completion = Pick<RuleMatch, "claim" | "end" | "through">;

/** Completes a claim that ends in a colon. The full-width one does not count: frozen scopes hold claims without it. */
export function completed(claim: string, passage: Passage): Completion {
  return /:[*_]*$/.test(claim) ? withList(claim, passage) : { claim };
}

/** A claim with the list that follows it. Entries that are requirements themselves stay out, as rows of their own. */
export function withList(claim: string, passage: Passage): Completion {
  const parts: Passage[] = [];
  let leftOut: ListItem | undefined;
  for (const entry of listAfter(passage)) {
    const { item, type } = entry.block;
    if (type === "code" || leftOut && isWithin(item, leftOut)) continue;
    if (standsAlone(entry)) leftOut = item;
    else parts.push(entry);
  }
  const last = parts.at(-1);
  return {
    claim: [claim, ...parts.map(withMarker)].join(" "),
    end: last?.end,
    through: leftOut ? undefined : last,
  };
}
