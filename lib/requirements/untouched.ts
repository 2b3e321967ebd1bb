import { wordingOf } from "../../extract/ids.ts";
import { sentencesOf } from "../../extract/markdown/sentences.ts";
import { pathOf, type Requirement, type UnreadText } from "../../extract/requirement.ts";
import { splitLocation } from "../finding.ts";
import type { ScopeItem } from "./missing_from.ts";

/** A section, and the first place in it that has text. */
export interface SectionAt {
  src: string;
  section: string;
}

const lineOf = (src: string): number => splitLocation(src).line!;
const keyOf = (place: SectionAt): string => `${pathOf(place)}\n${place.section}`;
const MARKER = /\n\s*\n|^[\s>]*(?:[-*+]|\d+[.)])\s|\|/m;

function wordingsOf(text: string): string[] {
  return text.split(MARKER).flatMap((entry) => sentencesOf(entry)).map(({ text }) => wordingOf(text));
}

/**
 * The sections that a scope takes nothing from, in the documents' order. An item takes from a section when it
 * matches one of its rows, quotes a sentence of its unread text, or has a `src` in it.
 */
export function untouchedSections(
  scope: readonly ScopeItem[],
  { requirements, unread, files }: { requirements: Requirement[]; unread: UnreadText[]; files: string[] },
  missing: readonly Requirement[],
): SectionAt[] {
  const lacked = new Set(missing);
  const quoted = new Set(scope.flatMap(({ claim }) => wordingsOf(claim)));
  const cited = new Set(scope.map(({ src }) => src?.replace(/-\d+$/, "")));
  const isCited = ({ src, end }: Requirement | UnreadText): boolean => {
    for (let line = lineOf(src); line <= end; line++) if (cited.has(`${pathOf({ src })}:${line}`)) return true;
    return false;
  };
  const touched = new Set([
    ...requirements.filter((row) => !lacked.has(row) || isCited(row)),
    ...unread.filter((part) => isCited(part) || wordingsOf(part.text ?? "").some((words) => quoted.has(words))),
  ].map(keyOf));
  const order = new Map(files.map((file, at) => [file, at]));
  const places = [...requirements, ...unread].filter((place) => !touched.has(keyOf(place)))
    .sort((a, b) => order.get(pathOf(a))! - order.get(pathOf(b))! || lineOf(a.src) - lineOf(b.src));
  return [...Map.groupBy(places, keyOf).values()].map(([first]) => ({ src: first!.src, section: first!.section }));
}
