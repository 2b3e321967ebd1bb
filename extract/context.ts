import { CONDITION, DUTY } from "./function_words.ts";
import { pattern } from "./patterns.ts";
import { leadsIn } from "./lead_in.ts";
import type { Block, ListItem } from "./markdown/document.ts";
import { liveText, oneLine } from "./markdown/inline.ts";
import { sentencesOf } from "./markdown/sentences.ts";
import { readBox } from "./markers.ts";
import type { Passage } from "./passages.ts";

const LONGEST = 300;
const TRIGGER = pattern`^[*_]*${CONDITION}\b`;
const OUTCOME = pattern`\b(?:${DUTY}|then)\b`;

/** A text on one line, cut short: it is repeated on every row that stands under it. */
export function clipped(text: string): string {
  const line = oneLine(text.slice(0, LONGEST * 2));
  return line.length > LONGEST ? `${line.slice(0, LONGEST).replace(/\s\S*$/, "")}…` : line;
}

function paragraphText(block: Block | undefined): string | undefined {
  if (block?.type !== "paragraph") return undefined;
  const text = liveText(block.text.slice(0, LONGEST * 2));
  return readBox(text)?.rest ?? text;
}

/** `WHEN a file is dropped`, as an entry of its own above the duties that it triggers. */
function triggerOf(item: ListItem): string | undefined {
  let sibling: ListItem | undefined = item;
  for (let steps = 0; sibling && steps < 20; sibling = sibling.previous, steps++) {
    const text = sibling.first?.text.slice(0, LONGEST) ?? "";
    if (TRIGGER.test(text)) {
      return sibling !== item && !OUTCOME.test(text) && !/\.$|,./.test(text) ? text : undefined;
    }
    if (!OUTCOME.test(text)) return undefined;
  }
}

const isTask = (item: ListItem | undefined): boolean => readBox(item?.first?.text ?? "") !== undefined;

/** The paragraph that an entry follows from. To Markdown, a step after a plain list is one more entry of it. */
export function leadInBlock(item: ListItem): Block | undefined {
  return item.head && isTask(item) && !isTask(item.head) ? undefined : item.leadIn;
}

function leadInOf(item: ListItem): string | undefined {
  const [leadIn, parent] = [leadInBlock(item), item.parent];
  if (!leadIn || leadIn === parent?.first || !leadsIn(leadIn.text)) return undefined;
  return sentencesOf(liveText(leadIn.text.slice(-LONGEST * 2))).at(-1)?.text;
}

/** The words outside a passage that it leans on: its trigger, its lead-in or the entry that it is nested in. */
export function contextWordsOf({ block, opensItem }: Passage): string | undefined {
  const { item } = block;
  if (!item) return undefined;
  if (item.first !== block && !opensItem) return paragraphText(item.first);
  return triggerOf(item) ?? leadInOf(item) ?? paragraphText(item.parent?.first);
}

/** Whether the nearest task that an entry lies in is ticked. */
export function isUnderTickedBox(item: ListItem | undefined): boolean {
  if (!item) return false;
  return readBox(item.first?.text ?? "")?.done ?? isUnderTickedBox(item.parent);
}
