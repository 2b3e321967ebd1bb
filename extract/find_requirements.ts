import { clipped, contextOf, isUnderTickedBox } from "./context.ts";
import { enclosing, type Section } from "./markdown/document.ts";
import { oneLine } from "./markdown/inline.ts";
import { parseMarkdown } from "./markdown/parse_markdown.ts";
import { readBox, withListMarkers } from "./markers.ts";
import { levelOf } from "./modality.ts";
import { type Passage, passagesOf } from "./passages.ts";
import type { Requirement } from "./requirement.ts";
import type { Found, Traits } from "./rule.ts";
import { RULES } from "./rules.ts";
import { isVoid, topicOf } from "./topic.ts";

/** A user's own convention. What it finds has its kind, and replaces what the rules find on those lines. */
export interface CustomRule {
  kind: string;
  read(passage: Passage): (Omit<Found, "kind"> & { line: number; end: number })[];
}

type Hit = Omit<Found, "kind"> & { kind: string };

function byRules(passage: Passage, traits: Traits): Hit[] {
  if (passage.topic === "non-goals") return [];
  for (const rule of RULES) {
    const found = isVoid(passage.topic) && !rule.readsVoidText ? undefined : rule.read(passage, traits);
    if (found) return found;
  }
  return [];
}

function withCustom(found: Hit[], passage: Passage, custom?: CustomRule): Hit[] {
  if (!custom || isVoid(passage.topic)) return found;
  const own = custom.read(passage).map((hit) => ({ ...hit, kind: custom.kind }));
  const taken = new Set(own.map(({ line }) => line));
  const isFree = ({ line = passage.line, end = passage.end }: Hit): boolean => {
    while (line <= end && !taken.has(line)) line++;
    return line > end;
  };
  return [...own, ...found.filter(isFree)].sort((a, b) => (a.line ?? passage.line) - (b.line ?? passage.line));
}

function describe(section: Section | undefined): { path: string; removed: boolean } {
  const titles = enclosing(section).map(({ title }) => clipped(title)).reverse();
  return {
    path: titles.join(" > "),
    removed: titles.some((title) => /^\W*(?:REMOVED\b|[Rr]emoved(?: [Rr]equirements)?\W*$)/.test(title)),
  };
}

/** What one document asks for, in order. The rows have no `id` yet: `assignIds` needs all files for that. */
export function findRequirements(
  markdown: string,
  path: string,
  custom?: CustomRule,
): { rows: Requirement[]; warnings: string[] } {
  const blocks = parseMarkdown(withListMarkers(markdown));
  const passages = passagesOf(blocks);
  const title = blocks.find(({ type }) => type === "heading")?.section;
  const traits: Traits = {
    hasBoxes: passages.some(({ opensItem, text }) => opensItem && readBox(text)),
    isPlan: title?.depth === 1 && topicOf(title.title) === "plan",
  };
  const rows: Requirement[] = [];
  let section: Section | undefined;
  let place = describe(section);
  /** The last line that an earlier requirement took in. */
  let consumed = 0;
  for (const passage of passages) {
    const { block, line, end } = passage;
    if (block.section !== section) place = describe(section = block.section);
    for (const hit of withCustom(line > consumed ? byRules(passage, traits) : [], passage, custom)) {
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
      const context = hit.context ?? contextOf(passage);
      if (hit.ownId) row.own_id = hit.ownId;
      if (context) row.context = clipped(context);
      if (hit.done ?? isUnderTickedBox(block.item)) row.doc_says_done = true;
      if (place.removed) row.removed = true;
      rows.push(row);
      consumed = hit.through?.end ?? consumed;
    }
  }
  const last = blocks.at(-1);
  const warnings = last?.unclosed
    ? [
      `${path}:${last.line}: this ${
        last.type === "code" ? "code block" : "comment"
      } is never closed, so the rest of the file was not read`,
    ]
    : [];
  return { rows, warnings };
}
