import { enclosing, type Section } from "../../extract/markdown/document.ts";
import { broken, type Outcome } from "./check.ts";
import type { Page } from "./page.ts";
import type { Piece } from "./piece.ts";
import { sentenceKey } from "./wording.ts";

/** The keys that narrow a check. */
export interface Narrowing {
  section?: string;
  in?: Piece["place"];
}

const titleKey = (title: string): string => sentenceKey(title.replace(/^[#\s]*(?:\d+(?:\.\d+)*\.?\s)?/, ""));
const titleKeys = new WeakMap<Section, string>();

/** "Step 2" names "Step 2: write", and not "Step 20". */
function isNamed(section: Section, name: string): boolean {
  if (!titleKeys.has(section)) titleKeys.set(section, titleKey(section.title));
  const title = titleKeys.get(section)!;
  return title === name || title.startsWith(name) && /^(?::|\.? ?\(|\. )/.test(title.slice(name.length)) ||
    /\d$/.test(name) && title.startsWith(`${name} `);
}

/** Every piece that a check's `section` and `in` take in, live or not. */
export function inScope({ pieces }: Page, { section, in: place }: Narrowing): Piece[] {
  const name = section && titleKey(section);
  return pieces.filter((piece) =>
    (!place || piece.place === place) &&
    (!name || enclosing(piece.block.section).some((each) => isNamed(each, name)))
  );
}

export function isLive(piece: Piece, { in: place }: Narrowing = {}): boolean {
  return piece.inForce && (piece.place !== "frontmatter" || place === "frontmatter") && /\S/.test(piece.live);
}

export function liveInScope(page: Page, narrowing: Narrowing): Piece[] {
  return inScope(page, narrowing).filter((piece) => isLive(piece, narrowing));
}

/** A check with nothing to read proves nothing, so it fails. */
export function emptyScope({ section, in: place }: Narrowing): Outcome {
  const what = place === "frontmatter" ? "front matter" : place ?? "text";
  return broken({
    message: `there is no live ${what}${section ? ` under a heading "${section}"` : ""} to check`,
  });
}
