// What stands under a heading, an entry or a step, and spells it out.
import type { Hit, Hits } from "./hits.ts";
import { withMarker } from "./lead_in.ts";
import { isWithin } from "./markdown/document.ts";
import { oneLine } from "./markdown/inline.ts";
import { readBox } from "./markers.ts";
import type { Passage } from "./passages.ts";

/** `**2. Tokens are logged**`, on a line of its own. With a colon it would label a part of something else. */
export function isBoldTitle({ block, text }: Passage): boolean {
  return block.type === "paragraph" && !block.item &&
    /^\*\*[^*\n]{1,30}\d[^*\n]*[^*:：]\*\*[^\n]{0,30}$|^\*\*\d[^*\n]*[^*:：]\*\*[^\n]{0,30}$/.test(text);
}

/** `- [ ] **Step 1: Write the test**`, whose text follows it without an indent. */
export function isTitledStep({ opensItem, block, text }: Passage): boolean {
  return opensItem && !block.item!.parent && /^\*\*[^*]+\*\*$|^Step \d/.test(readBox(text)?.rest ?? "");
}

function endOf(opener: Passage): (passage: Passage) => boolean {
  const { type, item, section } = opener.block;
  if (type === "heading") return ({ block }) => block.type === "heading" && block.section!.depth <= section!.depth;
  if (isTitledStep(opener)) return ({ block, text }) => block.type === "heading" || readBox(text) !== undefined;
  if (opener.opensItem) return ({ block }) => !isWithin(block.item, item!);
  return (passage) => !isBoldTitle(opener) || passage.block.type === "heading" || isBoldTitle(passage);
}

/** The passages under a heading, a bold title, a step or an entry. Other passages have none. */
export function bodyOf(opener: Passage): Passage[] {
  const isEnd = endOf(opener);
  const body: Passage[] = [];
  for (let passage = opener.next; passage && !isEnd(passage); passage = passage.next) body.push(passage);
  return body;
}

/** Passages on one line, less their code blocks. */
export function textOf(passages: Passage[]): string {
  return oneLine(passages.filter(({ block }) => block.type !== "code").map(withMarker).join(" "));
}

/**
 * For each hit, the passages under it that are no row themselves. The innermost hit has a passage first. Code
 * and subsections stay out, and so count as unread, unless they are part of a finding.
 */
export function bodiesOf(hits: Hits): { bodies: Map<Hit, Passage[]>; inBodies: Set<Passage> } {
  const bodies = new Map<Hit, Passage[]>();
  const inBodies = new Set<Passage>();
  for (const passage of hits.passages.toReversed()) {
    const hit = hits.in(passage).at(-1);
    if (!hit || hit.sentence !== undefined && !passage.opensItem) continue;
    for (const quoted of hit.quotes ?? []) inBodies.add(quoted);
    const body = bodyOf(passage).filter((part) =>
      part.block.type !== "code" && !hits.covers(part) && !inBodies.has(part) &&
      (hit.quotes || part.block.section === passage.block.section)
    );
    for (const part of body) inBodies.add(part);
    if (body.length > 0) bodies.set(hit, body);
  }
  return { bodies, inBodies };
}
