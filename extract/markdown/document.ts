/** A heading and all that stands under it. */
export interface Section {
  title: string;
  depth: number;
  line: number;
  parent?: Section;
}

/** One entry of a list. */
export interface ListItem {
  /** As written: `-`, `3.`. */
  marker: string;
  parent?: ListItem;
  /** The entry before it in the same list. */
  previous?: ListItem;
  /** The first entry of that list, where this is a later one. */
  head?: ListItem;
  /** The paragraph that its list follows. */
  leadIn?: Block;
  /** The block that it opens with. */
  first?: Block;
}

/** `tag` is a line of HTML tags alone, and `comment` is an HTML comment with what shares its lines. */
export type BlockType = "heading" | "paragraph" | "row" | "code" | "comment" | "tag" | "frontmatter";

export interface Block {
  type: BlockType;
  /** The author's text, a line for each line of the file, less list markers, quote marks and fences. */
  text: string;
  /** Where `text` starts and ends, from 1. */
  line: number;
  end: number;
  /** For a heading, the section that it opens. */
  section?: Section;
  item?: ListItem;
  /** The first word after a code fence, in lower case. */
  language?: string;
  /** The marks that open a code block, unless it is indented code. */
  fence?: string;
  /** For a row, its table's header; a header row has none. */
  header?: string[];
  /** A fence or comment that runs to the end of the file. */
  unclosed?: true;
}

/** Markdown that cannot be read, and where. */
export class MarkdownError extends Error {
  constructor(message: string, readonly line: number) {
    super(message);
  }
}

/** A section and those around it, innermost first. */
export function enclosing(section: Section | undefined): Section[] {
  return section ? [section, ...enclosing(section.parent)] : [];
}

/** Whether `item` is `ancestor` or lies inside it. */
export function isWithin(item: ListItem | undefined, ancestor: ListItem): boolean {
  return item !== undefined && (item === ancestor || isWithin(item.parent, ancestor));
}
