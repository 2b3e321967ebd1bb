import { clipped, contextOf, isUnderTickedBox } from "./context.ts";
import { enclosing, type Section } from "./markdown/document.ts";
import { oneLine } from "./markdown/inline.ts";
import { parseMarkdown } from "./markdown/parse_markdown.ts";
import { readBox } from "./markers.ts";
import { levelOf } from "./modality.ts";
import { type Passage, passagesOf } from "./passages.ts";
import type { Requirement } from "./requirement.ts";
import type { Found, Traits } from "./rule.ts";
import { RULES } from "./rules.ts";
import { isVoid } from "./topic.ts";

/** A user's own convention. It is asked before the rules, and what it finds has its kind. */
export interface CustomRule {
  kind: string;
  read(passage: Passage): Omit<Found, "kind">[] | undefined;
}

type Hit = Omit<Found, "kind"> & { kind: string };

function read(passage: Passage, traits: Traits, custom?: CustomRule): Hit[] {
  const { topic } = passage;
  if (topic === "non-goals") return [];
  const own = isVoid(topic) ? undefined : custom?.read(passage);
  if (own) return own.map((found) => ({ ...found, kind: custom!.kind }));
  for (const rule of RULES) {
    const found = isVoid(topic) && !rule.readsVoidText ? undefined : rule.read(passage, traits);
    if (found) return found;
  }
  return [];
}

function describe(section: Section | undefined): { path: string; removed: boolean } {
  const titles = enclosing(section).map(({ title }) => clipped(title)).reverse();
  return {
    path: titles.join(" > "),
    removed: titles.some((title) => /^\W*(?:REMOVED\b|[Rr]emoved(?: [Rr]equirements)?\W*$)/.test(title)),
  };
}

/** What one document asks for, in order. The rows have no `id` yet: `assignIds` needs all files for that. */
export function findRequirements(markdown: string, path: string, custom?: CustomRule): Requirement[] {
  const passages = passagesOf(parseMarkdown(markdown));
  const traits = { hasBoxes: passages.some(({ opensItem, text }) => opensItem && readBox(text)) };
  const rows: Requirement[] = [];
  let section: Section | undefined;
  let place = describe(section);
  for (let passage = passages[0]; passage; passage = passage.next) {
    const { block, line, end } = passage;
    if (block.section !== section) place = describe(section = block.section);
    const start: Passage = passage;
    for (const hit of read(start, traits, custom)) {
      const claim = oneLine(hit.claim);
      const row: Requirement = {
        id: "",
        src: `${path}:${hit.line ?? line}`,
        end: hit.end ?? hit.through?.end ?? end,
        section: place.path,
        kind: hit.kind,
        level: levelOf(claim),
        confidence: hit.confidence,
        claim,
        check: hit.kind === "constant" ? "deterministic" : "unclassified",
        status: "OPEN",
      };
      const context = hit.context ?? contextOf(start);
      if (hit.ownId) row.own_id = hit.ownId;
      if (context) row.context = clipped(context);
      if (hit.done ?? isUnderTickedBox(block.item)) row.doc_says_done = true;
      if (place.removed) row.removed = true;
      rows.push(row);
      passage = hit.through ?? passage;
    }
  }
  return rows;
}
