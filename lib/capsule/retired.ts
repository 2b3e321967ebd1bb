// Text that a document shows without standing by it: history, examples, plans and what it takes back.
import { type Block, enclosing, type ListItem, type Section } from "../../extract/markdown/document.ts";
import { HIDING_ATTRIBUTE, liveText } from "../../extract/markdown/inline.ts";
import { bareTitle, isVoid, topicOf } from "../../extract/topic.ts";
import { anyOf } from "../../extract/patterns.ts";
import { readable } from "./wording.ts";

const RETIRED_TITLE = anyOf(
  /^examples?\b|^(?:(?!and |the )\S+ ){1,2}examples?$|^sample (?:output|run|session)s?$/,
  /^(?:deprecated|obsolete|outdated|superseded|retired|archived?|legacy|historical|removed|old|former|previous)(?: (?:behaviou?r|rules?|promises|guarantees|notes|versions?|steps|instructions))?$/,
  /^(?:dropped|rejected|abandoned|past|previous) (?:rules|versions|releases|ideas|designs?)$/,
  /^(?:out of date|(?:revision|historical) notes|(?:what changed|changes) (?:in|since) v(?:ersion )?\d.*)$/,
  /^(?:future (?:work|plans|ideas)|not (?:yet )?implemented|myths|(?:common )?misconceptions)$/,
);
const RETIRED_WORDS = anyOf(
  /\((?:deprecated|obsolete|superseded|retired|removed|old)\)|^~~.*~~$/,
  /\bno longer (?:appl|true|hold|kept|valid|enforced|guaranteed|in (?:force|effect))/,
  /\b(?:do not|don't) follow\b|\bignore (?:the following|these|this list)\b/,
);
const RETIRED_LEAD_IN = anyOf(
  /\b(?:previously|formerly|used to|(?:earlier|older|previous|old) versions?)\b/,
  /^(?:ideally|optionally|(?:where|when|if) possible):$/,
  /\b(?:not true|false) that:$|(?:not|n't) (?:guarantee|promise)d?(?: that| the following| these)?:$/,
);
const BOLD_LINE = /^\*\*[^*]+\*\*:?$/;
const TAG = /(?<!`)<(?<closes>\/?)(?<name>[a-z][\w-]*)(?<attributes>\s[^<>]*)?>/gi;

/** Whether a heading or a label sets what follows apart as history or as an example. */
function retires(title: string): boolean {
  const topic = topicOf(title);
  return topic === "history" || topic === "example" || RETIRED_TITLE.test(bareTitle(title)) ||
    RETIRED_WORDS.test(title.toLowerCase());
}

function leadsIntoRetired(block: Block | undefined): boolean {
  if (block?.type !== "paragraph") return false;
  const words = readable(liveText(block.text.slice(-300))).toLowerCase();
  const last = words.split(/(?<=[.!?]) /).at(-1)!;
  return (words.endsWith(":") || BOLD_LINE.test(block.text)) && (retires(last) || RETIRED_LEAD_IN.test(last));
}

function isRetiredItem(item: ListItem | undefined): boolean {
  return item !== undefined && (leadsIntoRetired(item.leadIn) || isRetiredItem(item.parent));
}

function underRetiredHeading(blocks: Block[]): Block[] {
  const retired = new Set<Section>();
  const title = blocks.find(({ type }) => type === "heading")?.section;
  return blocks.filter(({ type, section }) => {
    // "# Example generator" names the document.
    const isName = section === title && section?.depth === 1 && !isVoid(topicOf(section.title));
    if (type === "heading" && !isName && retires(section!.title)) retired.add(section!);
    return enclosing(section).some((each) => retired.has(each));
  });
}

/** `**Changelog**` on a line of its own runs to the next heading, bold or real. */
function underBoldHistory(blocks: Block[]): Block[] {
  let inHistory = false;
  return blocks.filter(({ type, text, item }) => {
    if (type === "heading") inHistory = false;
    if (type === "paragraph" && !item && BOLD_LINE.test(text)) inHistory = topicOf(text) === "history";
    return inHistory;
  });
}

/** The element that a tag sets apart, if any. Strikes and hidden spans within a paragraph are `liveText`'s. */
function elementRetiredBy(
  { groups, index, input, 0: tag }: RegExpMatchArray,
  block: Block,
): string | undefined {
  const name = groups!.name!.toLowerCase();
  if (/^(?:\w+[-_])?examples?$/.test(name)) return name;
  if (name === "summary") {
    const [caption = ""] = input!.slice(index! + tag.length, index! + 200).split(/<\/summary>/i);
    return retires(caption) ? "details" : undefined;
  }
  const hides = /^(?:del|s|strike)$/.test(name) || HIDING_ATTRIBUTE.test(groups!.attributes ?? "");
  return hides && block.type === "tag" && !/^(?:img|input|br|hr)$/.test(name) ? name : undefined;
}

function inRetiredElement(blocks: Block[]): Block[] {
  let element: string | undefined;
  let depth = 0;
  return blocks.filter((block) => {
    let isInside = depth > 0;
    for (const tag of block.type === "code" ? [] : block.text.matchAll(TAG)) {
      const { closes, name } = tag.groups!;
      if (depth > 0) depth += name!.toLowerCase() !== element ? 0 : closes ? -1 : 1;
      else if (!closes && (element = elementRetiredBy(tag, block))) [depth, isInside] = [1, true];
    }
    return isInside;
  });
}

function isLabelledRetired({ type, text, item }: Block, at: number, blocks: Block[]): boolean {
  const label = type === "paragraph" ? /^[^:\n]{2,50}(?=:)/.exec(text)?.[0] : undefined;
  return isRetiredItem(item) || label !== undefined && retires(label) ||
    type !== "heading" && blocks[at - 1]?.item === item && leadsIntoRetired(blocks[at - 1]);
}

/** The blocks that are not in force. */
export function retiredBlocks(blocks: Block[]): Set<Block> {
  return new Set([
    ...underRetiredHeading(blocks),
    ...underBoldHistory(blocks),
    ...inRetiredElement(blocks),
    ...blocks.filter(isLabelledRetired),
  ]);
}
