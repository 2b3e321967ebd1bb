import { type Block, enclosing, type Section } from "../../extract/markdown/document.ts";
import { liveText } from "../../extract/markdown/inline.ts";
import { broken, type CheckOutcome } from "./check.ts";
import type { CheckedPage } from "./page.ts";
import type { Piece } from "./piece.ts";
import { sentenceKey } from "./wording.ts";

/** The keys that narrow a check. */
export interface Narrowing {
  section?: string;
  in?: Piece["place"];
}

const ORNAMENT = /^[#\s]*(?:\d+(?:\.\d+)*\.?\s)?|\{#[\w-]+\}$|\p{Extended_Pictographic}\ufe0f?$/gu;
const titleKey = (title: string): string => sentenceKey(title.replace(ORNAMENT, ""));
const titleKeys = new WeakMap<Section | Block, string>();

/** The headings above a block, and the lead-ins of the lists that it is in. */
function titlesOf({ section, item }: Block): string[] {
  const owners: (Section | Block)[] = enclosing(section);
  for (let entry = item; entry; entry = entry.parent) if (entry.leadIn) owners.push(entry.leadIn);
  return owners.map((owner) => {
    if (!titleKeys.has(owner)) {
      titleKeys.set(owner, titleKey(liveText("title" in owner ? owner.title : owner.text)));
    }
    return titleKeys.get(owner)!;
  });
}

/** "Step 2" names "Step 2: write", and not "Step 20". */
function names(name: string, title: string): boolean {
  if (!title.startsWith(name)) return false;
  const rest = title.slice(name.length);
  return /^(?:$|:| \()/.test(rest) || /\d$/.test(name) && /^\.? /.test(rest);
}

/** Whether a check's `section` names this heading or lead-in. */
export function isNamedBy(section: string, title: string): boolean {
  return names(titleKey(section), titleKey(title));
}

/** Every piece that a check's `section` and `in` take in, live or not. */
export function inScope({ pieces }: CheckedPage, { section, in: place }: Narrowing): Piece[] {
  const name = section && titleKey(section);
  return pieces.filter((piece) =>
    (!place || piece.place === place) && (!name || titlesOf(piece.block).some((title) => names(name, title)))
  );
}

export function isLive(piece: Piece, { in: place }: Narrowing = {}): boolean {
  return piece.inForce && (piece.place !== "frontmatter" || place === "frontmatter") && /\S/.test(piece.live);
}

export function liveInScope(page: CheckedPage, narrowing: Narrowing): Piece[] {
  return inScope(page, narrowing).filter((piece) => isLive(piece, narrowing));
}

/** A check with nothing to read proves nothing, so it fails. */
export function emptyScope({ section, in: place }: Narrowing): CheckOutcome {
  const what = place === "frontmatter" ? "front matter" : place ?? "text";
  return broken({
    message: `there is no live ${what}${section ? ` under "${section}"` : ""} to check`,
  });
}
