import { extname } from "node:path";
import { type Block, enclosing, type Item, type Section } from "../../extract/markdown/document.ts";
import { liveText } from "../../extract/markdown/inline.ts";
import { parseMarkdown } from "../../extract/markdown/parse_markdown.ts";
import { bareTitle, isVoid, topicOf } from "../../extract/topic.ts";
import { parsing, readDocument } from "../requirements/documents.ts";
import { stat } from "../system/files.ts";
import { relativePath } from "../system/paths.ts";
import { Piece } from "./piece.ts";
import { readable } from "./wording.ts";

/** A file that a capsule names. It is read only when a check needs its text. */
export interface Page {
  /** From the project root. */
  path: string;
  readonly pieces: Piece[];
}

export type OpenPage = (path: string | undefined) => Page | undefined;

const CODE_FILE = /^(?:(?:ba|z)?sh|py|rb|[cm]?[jt]sx?|jsonc?|ya?ml|go|rs|java|ps1)$/;
const RETIRED_TITLE =
  /^examples?\b|^(?:(?!and |the )\S+ ){1,2}examples?$|^(?:deprecated|obsolete|superseded|retired|archived?|legacy|historical|removed|old|former|previous)(?: (?:behaviou?r|rules?|promises|notes|versions?|steps|instructions))?$/;
const RETIRED_WORDS =
  /\((?:deprecated|obsolete|superseded|retired|removed|old)\)|\bno longer (?:appl|true|hold|kept|valid|in (?:force|effect))|\b(?:do not|don't) follow\b|\bignore (?:the following|these|this list)\b/i;
const RETIRED_LEAD_IN =
  /\b(?:previously|formerly|used to|(?:earlier|older|previous|old) versions?)\b|^(?:ideally|optionally|(?:where|when|if) possible):$/i;

/** Whether a heading or a label sets what follows apart as history or as an example. */
function retires(title: string): boolean {
  const topic = topicOf(title);
  return topic === "history" || topic === "example" || RETIRED_TITLE.test(bareTitle(title)) ||
    RETIRED_WORDS.test(title);
}

function leadsIntoRetired(block: Block | undefined): boolean {
  if (block?.type !== "paragraph") return false;
  const words = readable(liveText(block.text.slice(-300)));
  const last = words.split(/(?<=[.!?]) /).at(-1)!;
  return (words.endsWith(":") || /^\*\*[^*]+\*\*$/.test(block.text)) &&
    (retires(last) || RETIRED_LEAD_IN.test(last));
}

function isRetiredItem(item: Item | undefined): boolean {
  return item !== undefined && (leadsIntoRetired(item.leadIn) || isRetiredItem(item.parent));
}

function piecesOf(blocks: Block[]): Piece[] {
  const retired = new Set<Section>();
  const title = blocks.find(({ type }) => type === "heading")?.section;
  let inExampleTags = 0;
  return blocks.map((block, at) => {
    const { type, text, section, item } = block;
    // "# Example generator" names the document.
    const isName = section === title && section?.depth === 1 && !isVoid(topicOf(section.title));
    if (type === "heading" && !isName && retires(section!.title)) retired.add(section!);
    const tags = type === "code" ? [] : text.match(/(?<!`)<\/?(?:\w+[-_])?examples?(?:\s[^<>]*)?>/gi) ?? [];
    const inExample = inExampleTags > 0 || tags.length > 0;
    for (const tag of tags) inExampleTags = Math.max(0, inExampleTags + (tag[1] === "/" ? -1 : 1));
    const label = type === "paragraph" ? /^[^:\n]{2,50}(?=:)/.exec(text)?.[0] : undefined;
    const setApart = inExample || enclosing(section).some((each) => retired.has(each)) ||
      isRetiredItem(item) ||
      label !== undefined && retires(label) ||
      type !== "heading" && blocks[at - 1]?.item === item && leadsIntoRetired(blocks[at - 1]);
    return new Piece(block, !setApart);
  });
}

/** A text as a page. A script or a data file is one block of code. */
export function parsePage(text: string, path: string): Page {
  const language = extname(path).slice(1).toLowerCase();
  if (!CODE_FILE.test(language)) return { path, pieces: piecesOf(parsing(path, () => parseMarkdown(text))) };
  const lines = text.split(/\r\n?|\n/);
  return {
    path,
    pieces: [new Piece({ type: "code", text: lines.join("\n"), line: 1, end: lines.length, language }, true)],
  };
}

/** Opens files as pages, each parsed at most once; a missing file gives none. */
export function pageOpener(root: string): OpenPage {
  const parsed = new Map<string, Piece[]>();
  return (path) => {
    if (path === undefined || !stat(path)?.isFile) return undefined;
    return {
      path: relativePath(root, path),
      get pieces() {
        if (!parsed.has(path)) parsed.set(path, parsePage(readDocument(path), this.path).pieces);
        return parsed.get(path)!;
      },
    };
  };
}

/** The page with some pieces' text changed. */
export function edited(page: Page, texts: Map<Piece, string>): Page {
  return {
    path: page.path,
    pieces: page.pieces.map((piece) => texts.has(piece) ? piece.with(texts.get(piece)!) : piece),
  };
}

/** A text with some stretches of it, given in order, rewritten. */
export function spliced(
  text: string,
  stretches: { start: number; end: number }[],
  change: (old: string) => string,
): string {
  const parts = stretches.map(({ start, end }, at) =>
    text.slice(stretches[at - 1]?.end ?? 0, start) + change(text.slice(start, end))
  );
  return parts.join("") + text.slice(stretches.at(-1)?.end ?? 0);
}
