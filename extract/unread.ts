// What a document holds besides its rows.
import { leadInBlock } from "./context.ts";
import type { Hit } from "./hits.ts";
import type { Block } from "./markdown/document.ts";
import { isPlainTitle, type Passage } from "./passages.ts";

/** The blocks that rows carry as their context: the entries that they are nested in, and short lead-ins. */
function contextBlocks(hits: Hit[]): Set<Block | undefined> {
  const parents = new Set<Block | undefined>();
  const leadIns = new Set<Block>();
  for (const { passage: { block } } of hits) {
    for (let item = block.item; item; item = item.parent) {
      if (item.first !== block) parents.add(item.first);
      const leadIn = leadInBlock(item);
      if (leadIn) leadIns.add(leadIn);
    }
  }
  return new Set([
    ...parents,
    ...[...leadIns].filter((block) => /^[^.\n]*[:：*]$/.test(block.text) || isPlainTitle(block)),
  ]);
}

/** A heading names what is under it, and a table's header its rows. An empty section has only its heading to say. */
function hasOwnContent({ block, next }: Passage): boolean {
  if (block.type === "row") return block.header !== undefined;
  return block.type !== "heading" || !next ||
    next.block.type === "heading" && next.block.section!.depth <= block.section!.depth;
}

/** The passages that are part of no row, in runs that stay within a section. */
export function unreadRuns(passages: Passage[], hits: Hit[], isRead: (passage: Passage) => boolean): Passage[][] {
  const context = contextBlocks(hits);
  const runs: Passage[][] = [];
  let run: Passage[] | undefined;
  for (const passage of passages) {
    if (passage.block.section !== run?.[0]?.block.section) run = undefined;
    if (isRead(passage) || context.has(passage.block)) run = undefined;
    else if (hasOwnContent(passage)) run ? run.push(passage) : runs.push(run = [passage]);
  }
  return runs;
}
