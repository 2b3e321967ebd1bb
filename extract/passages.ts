import { CONDITION } from "./function_words.ts";
import type { Block, ListItem, Section } from "./markdown/document.ts";
import { liveText } from "./markdown/inline.ts";
import { countLineEnds } from "./markdown/sentences.ts";
import { readBox, readId } from "./markers.ts";
import { isVoid, labelOf, setsAside, type Topic, topicOf } from "./topic.ts";

/** What a rule reads: a paragraph, heading, table row or code block, with its dead text removed. */
export interface Passage {
  text: string;
  line: number;
  end: number;
  block: Block;
  /** What the nearest label or heading says that it is. */
  topic: Topic | undefined;
  /** Whether the nearest label or heading that says either way sets it aside as explanation. */
  isAside: boolean;
  /** Whether a list item starts with it. */
  opensItem: boolean;
  previous?: Passage;
  next?: Passage;
}

const FIELD = /^(?:\*\*[^*\n]{1,60}(?::\*\*|\*\*:)|(?:Gate|AC):)/;
const TRIGGER = new RegExp(`^(?:${CONDITION.toUpperCase()})\\s`);
const CLAUSE = /^\d+(?:\.\d+)+\.? [*_]*[A-Z]/;
/** The labels that speak for the rest of their own paragraph. */
const SETS_ITSELF_ASIDE = /^\W*(?:\w+ )?(?:example|non.?goal|out of scope|why\b|rationale)/i;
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

/** What the headings and labels around a block say of it. */
type Setting = Pick<Passage, "topic" | "isAside">;

const UNTITLED: Setting = { topic: undefined, isAside: false };

/** The settings of sections and list items, each worked out once. */
class Settings {
  readonly #known = new Map<Section | Block, Setting>();

  constructor(readonly title: Section | undefined) {}

  of({ item, section, text }: Block): Setting {
    const around = this.#ofSection(section);
    const setting = item ? this.#ofItem(item, around) : around;
    // A template's "Example of …:" often stays above the real items that took the place of its own.
    const { topic, isAside } = setting.topic === "example" && readId(text) ? around : setting;
    return { topic: topic === "personas" ? "background" : topic, isAside };
  }

  #once(key: Section | Block, find: () => Setting): Setting {
    if (!this.#known.has(key)) this.#known.set(key, find());
    return this.#known.get(key)!;
  }

  #ofSection(section: Section | undefined): Setting {
    if (!section) return UNTITLED;
    return this.#once(section, () => {
      const outer = this.#ofSection(section.parent);
      // "# Product requirements" names the document. It does not make a requirement of every list in it.
      const isTop = section.parent === this.title && outer.topic !== "history";
      const { topic, isAside } = under(isTop ? UNTITLED : outer, section.title);
      return { topic, isAside: isAside && (section !== this.title || topic !== undefined) };
    });
  }

  #ofItem({ parent, leadIn }: ListItem, around: Setting): Setting {
    const outer = parent ? this.#ofItem(parent, around) : around;
    if (!leadIn) return outer;
    return this.#once(leadIn, () => {
      const label = labelOf(leadIn.text.slice(leadIn.text.lastIndexOf("\n") + 1));
      if (label && /[:：*_]$/.test(leadIn.text) && !readBox(leadIn.text)) return under(outer, label);
      // A heading that was pasted as plain text is too weak a sign for anything but to set a list aside.
      return { ...outer, isAside: outer.isAside || isPlainTitle(leadIn) && setsAside(leadIn.text) === true };
    });
  }
}

/** A few words on a line of their own, with no stop: a heading in all but markup. */
export function isPlainTitle({ text, item }: Block): boolean {
  return !item && /^(?:[^\s.。:：]+ ){0,3}[^\s.。:：]{1,20}$/.test(text);
}

function under(outer: Setting, title: string): Setting {
  const own = topicOf(title);
  const topic = narrow(outer.topic, own);
  const divides = own === "plan" && topic !== own;
  return {
    topic,
    isAside: isVoid(topic) || topic === "personas" || ((divides ? undefined : setsAside(title)) ?? outer.isAside),
  };
}

/** The inner topic wins, but nothing inside a void one is live, and a "Phase 1" only divides its parent. */
function narrow(outer: Topic | undefined, inner: Topic | undefined): Topic | undefined {
  if (outer === "personas" && inner !== "criteria" && !isVoid(inner)) return outer;
  return isVoid(outer) || inner === "plan" && outer !== undefined ? outer : inner ?? outer;
}

/** The passages of a document in order, each linked to its neighbours. */
export function passagesOf(blocks: Block[]): Passage[] {
  const [first, ...others] = blocks.filter(({ type, section }) => type === "heading" && !section!.parent);
  const settings = new Settings(others.length === 0 && first?.section?.depth === 1 ? first.section : undefined);
  const passages: Passage[] = [];
  for (const block of blocks) {
    if (block.type === "frontmatter" || block.type === "tag") continue;
    const live = block.type === "code" ? block.text : liveText(block.text);
    let line = block.line + countLineEnds(live.slice(0, live.length - live.trimStart().length));
    let opensItem = block.item?.first === block;
    for (const entry of block.type === "paragraph" ? entriesOf(live.trim()) : [live.trim()]) {
      if (!entry) continue;
      const end = line + countLineEnds(entry);
      const label = block.type === "paragraph" && SETS_ITSELF_ASIDE.test(entry) && labelOf(entry);
      const own = label ? topicOf(label) : undefined;
      const { topic: around, isAside } = settings.of(block);
      const topic = isVoid(own) || own === "background" && !block.item ? narrow(around, own) : around;
      const previous = passages.at(-1);
      const passage: Passage = {
        text: entry,
        line,
        end,
        block,
        topic,
        isAside: isAside || topic !== around,
        opensItem,
        previous,
        next: undefined,
      };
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
