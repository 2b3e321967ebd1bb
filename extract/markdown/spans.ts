// The one reader of inline Markdown: micromark's inline pass, as stretches of the text that it was given.
import { parse, preprocess } from "npm:micromark@4.0.3";
import { attention } from "npm:micromark-core-commonmark@2.0.4";
import type { Construct, Token } from "npm:micromark-util-types@2.0.3";
import { memoised } from "../memo.ts";

export type SpanType =
  /** A code span, backticks included. */
  | "code"
  /** An escape or a character reference, which stands for other characters. */
  | "encoded"
  /** What a reader never sees: emphasis marks, a link's brackets, a backslash that breaks the line. */
  | "mark"
  /** What a link points to: `(url "title")` or `[label]`. */
  | "target"
  | "autolink"
  | "html"
  /** A whole image. The spans of its description follow it. */
  | "image";

export interface InlineSpan {
  type: SpanType;
  start: number;
  end: number;
}

/** Whether `[label]` has a definition, and so is a link. The label is in capitals. */
export type IsDefined = (label: string) => boolean;

const TYPES: Partial<Record<Token["type"], SpanType>> = {
  codeText: "code",
  characterEscape: "encoded",
  characterReference: "encoded",
  emphasisSequence: "mark",
  labelImageMarker: "mark",
  labelMarker: "mark",
  hardBreakEscape: "mark",
  resource: "target",
  reference: "target",
  autolink: "autolink",
  htmlText: "html",
  image: "image",
};

/** The inline pass grows faster than its input, so a long text is cut, where it can be at a sentence's end. */
const PIECE = /[^]{1,2000}$|[^]{1,2000}[.!?]\s|[^]{1,2000}\s|[^]{1,2000}/g;

/**
 * Emphasis marks, not paired off: a sentence is often cut out of a longer emphasis, which leaves one of the two
 * behind. So every run of `*` or `_` that could open or close one counts.
 */
const emphasisMarks: Construct = {
  tokenize: attention.tokenize,
  resolve(events) {
    for (const [, token] of events) token.type = token._open || token._close ? "emphasisSequence" : "data";
    return events;
  },
};

const parser = parse({ extensions: [{ text: { 42: emphasisMarks, 95: emphasisMarks } }] });

/** What micromark finds in a text, piece by piece. */
export function parseSpans(text: string, isDefined: IsDefined = () => false): InlineSpan[] {
  parser.defined.includes = isDefined;
  const spans: InlineSpan[] = [];
  let covered = 0;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    // micromark would skip a byte-order mark, and count from the character after it.
    const chunks = preprocess()(piece.replace(/^\ufeff/, " "), undefined, true);
    for (const [side, token] of parser.text().write(chunks)) {
      const type = side === "enter" && TYPES[token.type];
      const [start, end] = [index + token.start.offset, index + token.end.offset];
      if (!type || start < covered) continue;
      spans.push({ type, start, end });
      if (type !== "image") covered = end;
    }
  }
  return spans;
}

const parseSkeleton = memoised(parseSpans);

/** A link to a plain address, a mark, or the words up to the next of those. */
const PART = /(\]\([A-Za-z\d./:#?=%~-]+\))|([*_`[\]])|[^*_`[\]]+/g;
/** Markup whose letters matter: HTML, references, escapes, images, other links, and what a skeleton would cut. */
const NO_SKELETON = /<(?!\s)|&\S|[\\\ud800-\udfff]|!\[|\]\((?![A-Za-z\d./:#?=%~-]+\))/;

/** All that emphasis asks of the character next to it is whether that is a letter, a space or punctuation. */
function standIn(character: string): string {
  return character > "~" ? character : character <= " " ? " " : /\w/.test(character) ? "a" : ".";
}

/** A stretch of a text's skeleton, and for each of its characters the place in the text. */
interface SkeletonPart {
  skeleton: string;
  places: number[];
}

/** A text's skeleton, cut between words wherever no backtick or bracket is waiting for its partner. */
function skeletonOf(text: string): SkeletonPart[] {
  let stretch: SkeletonPart = { skeleton: "", places: [] };
  const stretches = [stretch];
  const pairsPlainly = !text.includes("``");
  let inCode = false;
  let brackets = 0;
  for (const { 0: part, 1: target, 2: mark, index } of text.matchAll(PART)) {
    const last = index + part.length - 1;
    if (mark || target) {
      stretch.skeleton += mark ?? "]()";
      if (mark) stretch.places.push(index);
      else stretch.places.push(index, index + 1, last);
      if (mark === "`") inCode = !inCode;
      else if (!inCode && mark === "[") brackets++;
      else if (!inCode && part[0] === "]" && brackets > 0) brackets--;
      continue;
    }
    stretch.skeleton += standIn(part[0]!);
    stretch.places.push(index);
    if (pairsPlainly && !inCode && brackets === 0) stretches.push(stretch = { skeleton: "", places: [] });
    stretch.skeleton += standIn(text[last]!);
    stretch.places.push(last);
  }
  return stretches;
}

/**
 * The inline markup of a text, in order. Only an image has other spans inside it.
 *
 * As with blocks, micromark is mostly asked about a skeleton, in which the words between two marks are two
 * characters. Its stretches are short and few, so their answers are nearly always known.
 */
export function spansOf(text: string, isDefined?: IsDefined): InlineSpan[] {
  if (text.length > 2000 || NO_SKELETON.test(text) || isDefined && text.includes("[")) {
    return parseSpans(text, isDefined);
  }
  const spans: InlineSpan[] = [];
  for (const { skeleton, places } of skeletonOf(text)) {
    for (const { type, start, end } of parseSkeleton(skeleton)) {
      spans.push({ type, start: places[start]!, end: places[end - 1]! + 1 });
    }
  }
  return spans;
}
