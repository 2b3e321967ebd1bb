import type { ListItem, Section } from "../markdown/document.ts";
import type { Passage } from "../passages.ts";

/** A document's like things, side by side: the entries of each list, the rows of each table, sibling headings. */
export class DocumentOutline {
  readonly #siblings: Map<unknown, Passage[]>;
  readonly #answers = new Map<unknown, Map<Passage[], unknown>>();
  readonly #firstSection: number;

  constructor(passages: Passage[]) {
    this.#siblings = Map.groupBy(passages, groupOf);
    const headings = passages.filter(({ block }) => block.type === "heading");
    this.#firstSection = (headings[0]?.block.section?.depth === 1 ? headings[1] : headings[0])?.line ?? 0;
  }

  /** What `judge` makes of a passage and its siblings, worked out once for them all. */
  ofSiblings<T>(passage: Passage, judge: (siblings: Passage[]) => T): T {
    return this.#once(this.#siblings.get(groupOf(passage))!, judge);
  }

  /** The same, for the list that an item is in. */
  ofList<T>(item: ListItem, judge: (entries: Passage[]) => T): T {
    return this.#once(this.#siblings.get(item.head ?? item) ?? [], judge);
  }

  /** Whether it stands between the title and the first section, among the author, the date and the abstract. */
  isInPreamble({ line }: Passage): boolean {
    return line < this.#firstSection;
  }

  #once<T>(siblings: Passage[], judge: (siblings: Passage[]) => T): T {
    if (!this.#answers.has(judge)) this.#answers.set(judge, new Map());
    const known = this.#answers.get(judge)!;
    if (!known.has(siblings)) known.set(siblings, judge(siblings));
    return known.get(siblings) as T;
  }
}

function groupOf(
  { block: { type, item, header, section }, opensItem }: Passage,
): ListItem | Section | string[] | string {
  if (type === "heading") return section!.parent ?? "top";
  if (type === "row" && header) return header;
  return opensItem ? item!.head ?? item! : "other";
}

/** Whether more than half of them pass the test. */
export function mostOf(passages: Passage[], test: (text: string) => unknown): boolean {
  return passages.filter(({ text }) => test(text)).length * 2 > passages.length;
}
