// A document as the things that it tells its reader: sentences, headings and commands, each with what governs it.
import type { Block, Section } from "../../../extract/markdown/document.ts";
import { oneLine } from "../../../extract/markdown/inline.ts";
import { cellsOf } from "../../../extract/markdown/table.ts";
import type { CheckedPage } from "../page.ts";
import type { Piece } from "../piece.ts";
import { isLive } from "../scope.ts";
import { sentenceKey } from "../wording.ts";
import { looksLikeCommand, type ShownCommand, shownCommands } from "./shown_commands.ts";
import { type Stance, stanceOf } from "./stance.ts";

interface Content {
  /** A `prompt` is a line of text in a fence, such as a template for a subagent. */
  kind: "sentence" | "row" | "heading" | "prompt" | "command";
  piece: Piece;
  line: number;
  /** As written. */
  text: string;
  /** What has to stay the same for it to be unchanged. */
  key: string;
  terms: Set<string>;
  stance: Stance;
  command?: ShownCommand;
}

export interface SkillPassage extends Content {
  path: string;
  /** The words that it completes or stands under: "Never:", or the entry that it is nested in. */
  leadIn?: SkillPassage;
  /** The heading above it. */
  heading?: SkillPassage;
  /** Only the first sentence of an entry completes its lead-in. */
  opensBlock: boolean;
  /** Whether other passages complete it. */
  leads?: boolean;
  /** A capsule pins it, which makes it a duty whatever its words. */
  isPinned?: boolean;
}

const TEXT_FENCE = /^(?:|text|txt|plaintext|markdown|md)$/;
const NUMBERING =
  /^(?:(?:step|phase|stage|part) )?\d+[\d.a-z]{0,4}[.:)]? (?:- )?|(?<=\b(?:steps?|phases?) )\d[\d.a-z-]*/g;

/** Worked out once for a piece, so that a mutant costs only the piece that it changes. */
const contents = new WeakMap<Piece, Content[]>();

function worded(kind: Content["kind"], piece: Piece, line: number, text: string, words = text): Content {
  const stance = stanceOf(words.replace(/^\W*(?:(?:step|phase) \d\w*|\d+(?:\.\d+)*[.)])(?!\d)/i, ""));
  // A label such as "Important:" has no key of its own, and still governs what follows.
  const key = (sentenceKey(kind === "row" ? words.replace(/(?<=\| )-(?= \||$)/g, "no") : words) || stance.own).replace(
    kind === "heading" ? NUMBERING : /(?<=\b(?:steps?|phases?) )\d[\d.a-z]*/g,
    "",
  );
  return { kind, piece, line, text, key, stance, terms: stance.terms };
}

function proseIn(piece: Piece): Content[] {
  const { type, line, language = "", header } = piece.block;
  if (type === "heading") return [worded("heading", piece, line, piece.live)];
  if (type === "row") return header ? [worded("row", piece, line, piece.live, cellsOf(piece.live).join(" | "))] : [];
  if (type === "code" && !TEXT_FENCE.test(language)) return [];
  return piece.statements.filter(({ text }) => type !== "code" || !looksLikeCommand(text))
    .map((each) => worded(type === "code" ? "prompt" : "sentence", piece, each.line, each.text));
}

function commandsOf(piece: Piece, sentences: Content[]): Content[] {
  return shownCommands(piece).flatMap((command) => {
    const text = piece.live.slice(command.start, command.end);
    // A command that a sentence forbids is part of that sentence.
    if (sentences.some((each) => each.stance.prohibits && each.text.includes(text))) return [];
    const parts = [...command.words, ...command.flags];
    const line = piece.lineAt(command.start);
    return [{
      kind: "command",
      piece,
      line,
      text,
      key: parts.join(" "),
      terms: new Set(parts),
      stance: stanceOf(""),
      command,
    }];
  });
}

function contentsOf(piece: Piece): Content[] {
  if (!contents.has(piece)) {
    const sentences = proseIn(piece).filter(({ key }) => key !== "");
    contents.set(piece, [...sentences, ...commandsOf(piece, sentences.slice(0, 100))]);
  }
  return contents.get(piece)!;
}

const isLabel = ({ text }: SkillPassage): boolean => /:[*_]*$|^\*\*[^*.]+\*\*$/.test(text);

/** An exact pin cannot hold under "Anti-patterns", but "Do not …" there is still a rule. */
function warnsOff({ block, place }: Piece): boolean {
  return place === "prose" && /^\W*anti[- ]?patterns?\W*$/i.test(block.section?.title ?? "");
}

function readPassages({ path, pieces }: CheckedPage): SkillPassage[] {
  const headings = new Map<Section | undefined, SkillPassage>();
  /** The sentences of each block, by its line: a mutant's blocks are copies. */
  const sentences = new Map<number, SkillPassage[]>();
  const sentencesIn = (block: Block | undefined): SkillPassage[] => block && sentences.get(block.line) || [];
  let previous: Block | undefined;

  function leadInOf(block: Block): SkillPassage | undefined {
    const { item } = block;
    const ahead = previous?.item === item ? sentencesIn(previous).at(-1) : undefined;
    if (ahead && isLabel(ahead)) return ahead;
    const lead = sentencesIn(item?.leadIn).at(-1);
    return lead && isLabel(lead) ? lead : sentencesIn(item?.parent?.first)[0] ?? (item && lead?.leadIn);
  }

  return pieces.filter((piece) => isLive(piece) || warnsOff(piece)).flatMap((piece) => {
    const { block } = piece;
    const isHeading = block.type === "heading";
    const leadIn = isHeading ? undefined : leadInOf(block);
    const heading = headings.get(isHeading ? block.section!.parent : block.section);
    const passages = contentsOf(piece).map((content, at): SkillPassage => ({
      ...content,
      path,
      leadIn,
      heading,
      opensBlock: at === 0,
    }));
    if (leadIn && isLabel(leadIn)) leadIn.leads = true;
    if (isHeading && passages[0]) headings.set(block.section, passages[0]);
    sentences.set(block.line, passages.filter(({ kind }) => kind === "sentence"));
    if (block.type !== "row") previous = block;
    return passages;
  });
}

const read = new WeakMap<Piece[], SkillPassage[]>();

/** The live passages of a page, in order. */
export function skillPassagesOf(page: CheckedPage): SkillPassage[] {
  if (!read.has(page.pieces)) read.set(page.pieces, readPassages(page));
  return read.get(page.pieces)!;
}

/** A passage on one line, after the lead-in that it completes. */
export function quoted({ text, leadIn, kind }: SkillPassage): string {
  const stem = kind === "sentence" && leadIn?.leads && leadIn.text.length < 80 ? `${leadIn.text} ` : "";
  return oneLine(stem + text);
}
