import { masked } from "./inline.ts";

export interface Sentence {
  /** As written, line ends included. */
  text: string;
  line: number;
  end: number;
}

export const BOUNDARY = /\([^()]*[^().!?]\)|[.!?][)\]"'”’*_]{0,6}\s+(?=[^\sa-z])|[。！？]\s*(?=\S)/g;
const ABBREVIATION = /(?:\b(?:e\.g|i\.e|eg|ie|vs|cf|viz|incl|approx|resp|fig|sec|mr|mrs|dr|u\.s)|\.\.|^[\s*_]*\d+)$/i;

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The sentences of a paragraph that starts on `line`. Where its lines are wrapped makes no difference. */
export function sentencesOf(paragraph: string, line = 1, boundary = BOUNDARY): Sentence[] {
  const mask = /[.!?]\S{0,6}\s|[。！？]/.test(paragraph) ? masked(paragraph) : "";
  const sentences: Sentence[] = [];
  let start = 0;
  const cut = (end: number): void => {
    const piece = paragraph.slice(start, end);
    const text = piece.trim();
    const first = line + countLineEnds(piece.slice(0, piece.length - piece.trimStart().length));
    if (text) sentences.push({ text, line: first, end: first + countLineEnds(text) });
    line += countLineEnds(piece);
    start = end;
  };
  for (const { 0: match, index } of mask.matchAll(boundary)) {
    const before = mask.slice(Math.max(start, index - 12), index);
    if (match[0] !== "(" && !ABBREVIATION.test(before)) cut(index + match.length);
  }
  cut(paragraph.length);
  return sentences;
}
