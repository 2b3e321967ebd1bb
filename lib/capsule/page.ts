import { extname } from "node:path";
import type { Block } from "../../extract/markdown/document.ts";
import { parseMarkdown } from "../../extract/markdown/parse_markdown.ts";
import { parsing, readDocument } from "../requirements/documents.ts";
import { stat } from "../system/files.ts";
import { relativePath } from "../system/paths.ts";
import { Piece } from "./piece.ts";
import { retiredBlocks } from "./retired.ts";

/** A file that a capsule names. It is read only when a check needs its text. */
export interface CheckedPage {
  /** From the project root. */
  path: string;
  readonly pieces: Piece[];
}

export type OpenPage = (path: string | undefined) => CheckedPage | undefined;

const CODE_FILE = /^(?:(?:ba|z)?sh|py|rb|[cm]?[jt]sx?|jsonc?|ya?ml|go|rs|java|ps1)$/;

function piecesOf(blocks: Block[]): Piece[] {
  const retired = retiredBlocks(blocks);
  return blocks.map((block) => new Piece(block, !retired.has(block)));
}

/** A text as a page. A script or a data file is one block of code. */
export function parsePage(text: string, path: string): CheckedPage {
  const language = extname(path).slice(1).toLowerCase();
  if (!CODE_FILE.test(language)) return { path, pieces: piecesOf(parsing(path, () => parseMarkdown(text))) };
  const lines = text.split(/\r\n?|\n/);
  return {
    path,
    pieces: [new Piece({ type: "code", text: lines.join("\n"), line: 1, end: lines.length, language }, true)],
  };
}

/** A page that holds only a pinned command, setting, table row or sentence. */
export function pageOfPin(pin: string, place?: string): CheckedPage {
  if (place === "code") return parsePage(`~~~~~sh\n${pin}\n~~~~~`, "pin.md");
  if (place === "frontmatter") return parsePage(`---\n${pin}\n---`, "pin.md");
  return parsePage(pin.startsWith("|") ? `|-|\n|-|\n${pin}` : pin, "pin.md");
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

export function frontMatterOf({ pieces: [first] }: CheckedPage): Piece | undefined {
  return first?.place === "frontmatter" ? first : undefined;
}

/** The page with some pieces' text changed. */
export function editedPage(page: CheckedPage, texts: Map<Piece, string>): CheckedPage {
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
