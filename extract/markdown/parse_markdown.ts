// This folder parses Markdown into blocks, sentences and inline markup, in time that grows in line with the text.
import { type Block, type BlockType, type ListItem, MarkdownError, type Section } from "./document.ts";
import { isFenceOpen, type LineReading, readLine, startOfDocument, withLeafClosed } from "./read_line.ts";
import { expandLeadingTabs, withPlainSpaces } from "./spaces.ts";
import { cellsOf, isDelimiterRow } from "./table.ts";

const DEEPEST_NESTING = 100;

const TAGS_ALONE = /^(?:<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>\s*){1,20}$/i;

/** Builds blocks from lines, and keeps track of the section and list item that they fall in. */
class Builder {
  readonly #blocks: Block[] = [];
  #state = startOfDocument();
  #section: Section | undefined;
  /** For each open container, the item that it is or, for a quote, that it lies in. */
  #items: (ListItem | undefined)[] = [];
  /** The block that the next line may add to. */
  #open: Block | undefined;
  #lastLine = "";
  #header: string[] | undefined;
  #fence: Pick<Block, "fence" | "language"> = {};

  /** Takes the line at `index`, and gives the index of the next one to take. */
  take(lines: string[], index: number): number {
    const { line, reading } = this.#read(lines[index]!);
    const number = index + 1;
    this.#state = reading.next;
    if (reading.next.containers.length > DEEPEST_NESTING) {
      throw new MarkdownError(`nested more than ${DEEPEST_NESTING} levels deep`, number);
    }
    this.#enter(reading, line);
    if (!reading.continues) this.#open = this.#header = undefined;
    const text = line.slice(reading.column);
    const verbatim = reading.type === "text" && verbatimHtml(text.trimStart());
    if (!verbatim) {
      this.#leaf(reading, text, number);
      return number;
    }
    let last = index;
    while (last < lines.length - 1 && !verbatim.end.test(lines[last]!)) last++;
    const block = this.add(
      verbatim.type,
      [text, ...lines.slice(number, last + 1)].join("\n"),
      number,
      last + 1,
    );
    if (!verbatim.end.test(lines[last]!)) block.unclosed = true;
    this.#state = withLeafClosed(this.#state);
    return last + 1;
  }

  finish(): Block[] {
    if (this.#open && isFenceOpen(this.#state)) this.#open.unclosed = true;
    return this.#blocks;
  }

  add(type: BlockType, text: string, line: number, end = line): Block {
    const item = this.#items.at(-1);
    const block: Block = { type, text, line, end, section: this.#section, item };
    if (item) item.first ??= block;
    this.#blocks.push(block);
    return block;
  }

  #read(written: string): { line: string; reading: LineReading } {
    const plain = withPlainSpaces(written);
    let line = expandLeadingTabs(plain);
    let reading = readLine(this.#state, line);
    // Authors indent with no-break spaces just so that the text is not taken for code.
    if (reading.type === "indented" && plain !== written) {
      line = expandLeadingTabs(written);
      reading = readLine(this.#state, line);
    }
    return { line, reading };
  }

  #enter({ kept, opened }: LineReading, line: string): void {
    let closed = this.#items[kept];
    this.#items.length = kept;
    for (const [start, end] of opened) {
      const parent = this.#items.at(-1);
      const marker = line.slice(start, end).trim();
      const previous = closed !== parent ? closed : undefined;
      const last = this.#blocks.at(-1);
      const leadIn = previous ? previous.leadIn : last?.type === "paragraph" && last.item === parent ? last : undefined;
      const head = previous?.head ?? previous;
      this.#items.push(marker === ">" ? parent : { marker, parent, previous, head, leadIn, first: undefined });
      closed = undefined;
    }
  }

  #leaf({ type, continues }: LineReading, text: string, line: number): void {
    if (type === "text") this.#text(text.trim(), line);
    else if (type === "fence" && !continues) {
      this.#fence = { fence: /[`~]+/.exec(text)![0], language: /[\w+-]+/.exec(text)?.[0].toLowerCase() ?? "" };
    } else if (type === "fenced") Object.assign(this.#extend("code", text, line), this.#fence);
    else if (type === "indented") this.#indented(text, line);
    else if (type === "heading") {
      const [, marks = "", title = ""] = /(#+)(.*)/s.exec(text)!;
      this.#heading(this.add("heading", title.trimEnd().replace(/\s#+$/, "").trim(), line), marks.length);
    } else if (type === "underline" && this.#open) this.#heading(this.#open, text.includes("=") ? 1 : 2);
  }

  #text(text: string, line: number): void {
    const open = this.#open;
    if (text[0] === "<" && TAGS_ALONE.test(text)) {
      this.add("tag", text, line);
      this.#state = withLeafClosed(this.#state);
    } else if (this.#header) this.add("row", text, line).header = this.#header;
    else if (open && isDelimiterRow(text)) {
      if (open.line === open.end) open.type = "row";
      else {
        open.text = open.text.slice(0, -this.#lastLine.length - 1);
        this.add("row", this.#lastLine, open.end--);
      }
      this.#header = cellsOf(this.#lastLine);
      this.#open = undefined;
    } else this.#extend("paragraph", text, line);
    this.#lastLine = text;
  }

  #indented(text: string, line: number): void {
    const last = this.#blocks.at(-1);
    if (last?.type === "code" && last.end === line - 1 && last.item === this.#items.at(-1)) this.#open = last;
    this.#extend("code", text, line);
  }

  #extend(type: BlockType, text: string, line: number): Block {
    if (!this.#open) return this.#open = this.add(type, text, line);
    this.#open.text += `\n${text}`;
    this.#open.end = line;
    return this.#open;
  }

  #heading(block: Block, depth: number): void {
    let parent = this.#section;
    while (parent && parent.depth >= depth) parent = parent.parent;
    block.type = "heading";
    block.section = this.#section = {
      title: block.text.replaceAll("\n", " "),
      depth,
      line: block.line,
      parent,
    };
  }
}

/** Other HTML is read as text: `<rules>` or `<details>` hides nothing from a reader of the file. */
function verbatimHtml(text: string): { type: BlockType; end: RegExp } | undefined {
  if (text[0] !== "<") return undefined;
  if (text.startsWith("<!--")) return { type: "comment", end: /-->/ };
  if (/^<(pre|script|style)(\s|>|$)/i.test(text)) return { type: "code", end: /<\/(pre|script|style)>/i };
}

/** How many lines the YAML or TOML front matter takes, fences included. */
function frontMatterLines(lines: string[]): number {
  const fence = lines[0]!.trimEnd();
  // A rule at the top of a page is followed by a blank line, a heading or a list, not by a key.
  if (!/^(---|\+\+\+)$/.test(fence)) return 0;
  const close = lines.findIndex((line, index) => index > 0 && line.trimEnd() === fence);
  const first = lines.slice(1, Math.max(close, 1)).find((line) => /^[^#\s]/.test(line));
  return first === undefined || /^(["']?[\w .-]+["']?\s*[:=]|\[)/.test(first) ? close + 1 : 0;
}

/** The leaf blocks of a Markdown text in order, each with its section and list item. */
export function parseMarkdown(text: string): Block[] {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const builder = new Builder();
  let index = frontMatterLines(lines);
  if (index > 2) builder.add("frontmatter", lines.slice(1, index - 1).join("\n"), 2, index - 1);
  while (index < lines.length) index = builder.take(lines, index);
  return builder.finish();
}
