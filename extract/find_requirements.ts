// This folder turns the text of a Markdown document into a list of what it asks for, with no files or processes.
import { bodiesOf, textOf } from "./body.ts";
import { clipped, contextWordsOf, isUnderTickedBox } from "./context.ts";
import { hiddenBoxes } from "./hidden_boxes.ts";
import { type Hit, hitIn, Hits } from "./hits.ts";
import type { Block, Section } from "./markdown/document.ts";
import { oneLine } from "./markdown/inline.ts";
import { parseMarkdown } from "./markdown/parse_markdown.ts";
import { readBox, withListMarkers } from "./markers.ts";
import { levelOf } from "./modality.ts";
import { type Passage, passagesOf } from "./passages.ts";
import type { Requirement, UnreadText } from "./requirement.ts";
import type { RuleMatch, Traits } from "./rule.ts";
import { RULES } from "./rules.ts";
import { addStructure } from "./structure.ts";
import { isVoid, topicOf } from "./topic.ts";
import { unreadRuns } from "./unread.ts";

/** A user's own convention. What it finds has its kind, and replaces what the rules find on those lines. */
export interface CustomRule {
  kind: string;
  read(passage: Passage): (Omit<RuleMatch, "kind"> & { line: number; end: number })[];
}

function byRules(passage: Passage, traits: Traits): Hit[] {
  if (passage.topic === "non-goals") return [];
  for (const rule of RULES) {
    const found = isVoid(passage.topic) && !rule.readsVoidText ? undefined : rule.read(passage, traits);
    if (found) return found.map((each) => hitIn(passage, each));
  }
  return [];
}

function withCustom(found: Hit[], passage: Passage, custom?: CustomRule): Hit[] {
  if (!custom || isVoid(passage.topic)) return found;
  const own = custom.read(passage).map((hit) => hitIn(passage, { ...hit, kind: custom.kind }));
  const taken = new Set(own.map(({ line }) => line));
  const isFree = ({ line, end }: Hit): boolean => {
    while (line <= end && !taken.has(line)) line++;
    return line > end;
  };
  return [...own, ...found.filter(isFree)].sort((a, b) => a.line - b.line);
}

interface Place {
  path: string;
  removed: boolean;
}

/** The places of a document's sections, each worked out once, from that of its parent. */
function places(): (section: Section | undefined) => Place {
  const known = new Map<Section | undefined, Place>([[undefined, { path: "", removed: false }]]);
  return function placeOf(section): Place {
    if (!known.has(section)) {
      const [outer, title] = [placeOf(section!.parent), clipped(section!.title)];
      known.set(section, {
        path: section!.parent ? `${outer.path} > ${title}` : title,
        removed: outer.removed || /^\W*(?:REMOVED\b|[Rr]emoved(?: [Rr]equirements)?\W*$)/.test(title),
      });
    }
    return known.get(section)!;
  };
}

function findHits(blocks: Block[], custom?: CustomRule): Hits {
  const passages = passagesOf(blocks);
  const title = blocks.find(({ type }) => type === "heading")?.section;
  const traits: Traits = {
    hasBoxes: passages.some(({ opensItem, text }) => opensItem && readBox(text)),
    isPlan: title?.depth === 1 && topicOf(title.title) === "plan",
  };
  const hits = new Hits(passages);
  /** The last line that an earlier requirement took in. */
  let consumed = 0;
  for (const passage of passages) {
    const found = withCustom(passage.line > consumed ? byRules(passage, traits) : [], passage, custom);
    for (const { through } of found) consumed = through?.end ?? consumed;
    hits.set(passage, found);
  }
  addStructure(hits);
  return hits;
}

function rowOf(hit: Hit, path: string, place: Place, body: Passage[] | undefined): Requirement {
  const claim = oneLine(hit.claim);
  const row: Requirement = {
    id: "",
    src: `${path}:${hit.line}`,
    end: hit.end,
    section: place.path,
    kind: hit.kind,
    level: levelOf(claim),
    confidence: hit.confidence,
    claim,
    check: hit.kind === "constant" ? "deterministic" : "unclassified",
    status: "OPEN",
  };
  const context = hit.context ?? contextWordsOf(hit.passage);
  if (hit.ownId) row.own_id = hit.ownId;
  if (context) row.context = clipped(context);
  if (body) row.body = textOf(body);
  if (hit.done ?? isUnderTickedBox(hit.passage.block.item)) row.doc_says_done = true;
  if (place.removed) row.removed = true;
  return row;
}

function unclosedBlock(blocks: Block[]): { line: number; message: string }[] {
  const last = blocks.at(-1);
  if (!last?.unclosed) return [];
  const what = last.type === "code" ? "code block" : "comment";
  return [{ line: last.line, message: `this ${what} is never closed, so the rest of the file was not read` }];
}

const proseLength = (passages: Passage[]): number =>
  passages.reduce(
    (sum, { block, text }) => block.type === "code" || block.type === "heading" ? sum : sum + text.length,
    0,
  );

/** One document, accounted for. */
export interface DocumentReading {
  /** What it asks for, in order. The rows have no `id` yet: `assignIds` needs all files for that. */
  rows: Requirement[];
  unread: Required<UnreadText>[];
  /** How many characters its paragraphs, lists and tables have, and how many of those are unread. */
  size: { all: number; unread: number };
  warnings: string[];
}

export function findRequirements(markdown: string, path: string, custom?: CustomRule): DocumentReading {
  const blocks = parseMarkdown(withListMarkers(markdown));
  const hits = findHits(blocks, custom);
  const { all, passages } = hits;
  const { bodies, inBodies } = bodiesOf(hits);
  const placeOf = places();

  const rows = all.map((hit) => rowOf(hit, path, placeOf(hit.passage.block.section), bodies.get(hit)));
  const lines = markdown.split(/\r\n?|\n/);
  const runs = unreadRuns(passages, all, (passage) => hits.covers(passage) || inBodies.has(passage));
  const unread = runs.map((run) => {
    const [first, { end }] = [run[0]!, run.at(-1)!];
    const text = lines.slice(first.line - 1, end).join("\n");
    return { src: `${path}:${first.line}`, end, section: placeOf(first.block.section).path, text };
  });
  const hidden = hiddenBoxes(
    lines,
    blocks,
    new Set(all.filter(({ kind }) => kind === "task" || kind === custom?.kind).map(({ line }) => line)),
  );
  return {
    rows,
    unread,
    size: { all: proseLength(passages), unread: proseLength(runs.flat()) },
    warnings: [...hidden, ...unclosedBlock(blocks)].map(({ line, message }) => `${path}:${line}: ${message}`),
  };
}
