import type { Block, Item, Section } from "./markdown/document.ts";
import { liveText } from "./markdown/inline.ts";
import { countLineEnds } from "./markdown/sentences.ts";
import { readBox, readId } from "./markers.ts";
import { isVoid, labelOf, type Topic, topicOf } from "./topic.ts";

/** What a rule reads: a paragraph, heading, table row or code block, with its dead text removed. */
export interface Passage {
  text: string;
  line: number;
  end: number;
  block: Block;
  /** What the nearest label or heading says that it is. */
  topic: Topic | undefined;
  /** Whether a list item starts with it. */
  opensItem: boolean;
  previous?: Passage;
  next?: Passage;
}

const FIELD = /^(?:\*\*[^*\n]{1,60}(?::\*\*|\*\*:)|(?:Gate|AC):)/;
const TRIGGER = /^(?:WHEN|IF|WHILE|WHERE)\s/;
const CLAUSE = /^\d+(?:\.\d+)+\.? [*_]*[A-Z]/;
const PLAIN_BOX = /^(?:\[[ xX]\]|[☐☑☒])\s/;

/**
 * Splits a paragraph whose lines are entries of their own, as in `**FR-1**: …` over `**FR-2**: …`. A task or
 * an item with an id ends only at another, so that re-wrapping cannot change its claim.
 */
function entriesOf(text: string): string[] {
  if (!text.includes("\n")) return [text];
  const [first = "", ...others] = text.split("\n");
  const entries = [first];
  const isTask = readBox(first) !== undefined;
  const isMarked = isTask || readId(first) !== undefined;
  let obliges = first.includes("SHALL");
  for (const line of others) {
    const startsEntry: boolean = PLAIN_BOX.test(line) || CLAUSE.test(first) && CLAUSE.test(line) ||
      !isTask && /^\S+:/.test(line) && readId(line) !== undefined ||
      !isMarked && (FIELD.test(line) || obliges && TRIGGER.test(line));
    obliges = line.includes("SHALL") || obliges && !startsEntry;
    if (startsEntry) entries.push(line);
    else entries[entries.length - 1] += `\n${line}`;
  }
  return entries;
}

/** The topics of sections and list items, each worked out once. */
class Topics {
  readonly #known = new Map<Section | Item | Block, Topic | undefined>();

  constructor(readonly title: Section | undefined) {}

  of({ item, section, text }: Block): Topic | undefined {
    const labelled = item && this.#ofItem(item);
    // A template's "Example of …:" often stays above the real items that took the place of its own.
    const topic = narrow(
      this.#ofSection(section),
      labelled === "example" && readId(text) ? undefined : labelled,
    );
    return topic === "personas" ? "background" : topic;
  }

  #once(key: Section | Item | Block, find: () => Topic | undefined): Topic | undefined {
    if (!this.#known.has(key)) this.#known.set(key, find());
    return this.#known.get(key);
  }

  #ofSection(section: Section | undefined): Topic | undefined {
    return section && this.#once(section, () => {
      const outer = this.#ofSection(section.parent);
      // "# Product requirements" names the document. It does not make a requirement of every list in it.
      return narrow(
        section.parent === this.title && outer !== "history" ? undefined : outer,
        topicOf(section.title),
      );
    });
  }

  #ofItem({ parent, leadIn }: Item): Topic | undefined {
    const own = leadIn && this.#once(leadIn, () => {
      const label = labelOf(leadIn.text.slice(leadIn.text.lastIndexOf("\n") + 1));
      return label && /[:*_]$/.test(leadIn.text) && !readBox(leadIn.text) ? topicOf(label) : undefined;
    });
    return narrow(parent && this.#ofItem(parent), own);
  }
}

/** The inner topic wins, but nothing inside a void one is live, and a "Phase 1" only divides its parent. */
function narrow(outer: Topic | undefined, inner: Topic | undefined): Topic | undefined {
  if (outer === "personas" && inner !== "criteria" && !isVoid(inner)) return outer;
  return isVoid(outer) || inner === "plan" && outer !== undefined ? outer : inner ?? outer;
}

/** The passages of a document in order, each linked to its neighbours. */
export function passagesOf(blocks: Block[]): Passage[] {
  const [first, ...others] = blocks.filter(({ type, section }) => type === "heading" && !section!.parent);
  const topics = new Topics(others.length === 0 && first?.section?.depth === 1 ? first.section : undefined);
  const passages: Passage[] = [];
  for (const block of blocks) {
    if (block.type === "frontmatter" || block.type === "tag") continue;
    const live = block.type === "code" ? block.text : liveText(block.text);
    let line = block.line + countLineEnds(live.slice(0, live.length - live.trimStart().length));
    let opensItem = block.item?.first === block;
    for (const entry of block.type === "paragraph" ? entriesOf(live.trim()) : [live.trim()]) {
      if (!entry) continue;
      const end = line + countLineEnds(entry);
      const label = block.type === "paragraph" &&
        /^\W*(?:\w+ )?(?:example|non.?goal|out of scope|why\b|rationale)/i.test(entry) && labelOf(entry);
      const own = label ? topicOf(label) : undefined;
      const around = topics.of(block);
      const topic = isVoid(own) || own === "background" && !block.item ? narrow(around, own) : around;
      const previous = passages.at(-1);
      const passage: Passage = { text: entry, line, end, block, topic, opensItem, previous, next: undefined };
      if (previous) previous.next = passage;
      passages.push(passage);
      [line, opensItem] = [end + 1, false];
    }
  }
  return passages;
}

/** Whether a passage is running text, as opposed to a heading, a row or code. */
export function isProse({ block }: Passage): boolean {
  return block.type === "paragraph" || block.type === "comment";
}
