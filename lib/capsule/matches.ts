import { countLineEnds } from "../../extract/markdown/sentences.ts";
import { compilePattern, type Match, search, type Subject } from "../system/regex.ts";
import type { Piece } from "./piece.ts";
import { plainMarks } from "./wording.ts";

export interface RegexHit extends Match {
  piece: Piece;
  /** The form of the piece's text that it was found in. */
  form: string;
}

/** Finds a regex in pieces. `spell` gives the forms of a piece to try; the first that matches counts. */
export type Matcher = (pieces: Piece[], path: string, spell?: (piece: Piece) => Subject[]) => Promise<RegexHit[]>;

/** Checks a capsule's regex. Its typographic marks become plain ones, as those of the text do. */
export function matcher(regex: string, location: string): Matcher {
  const pattern = compilePattern(regex, location);
  pattern.source = pattern.source.replace(/[^ -~]/g, (mark) => plainMarks(mark).replace("-", "\\x2d"));
  return async (pieces, path, spell = ({ spellings }) => spellings) => {
    const forms = pieces.flatMap((piece) => spell(piece).map((subject) => ({ piece, ...subject })));
    const subjects = forms.map(({ text, flags }) => ({ text, flags: pattern.ignoresCase ? "im" : flags }));
    const firstForm = new Map<Piece, number>();
    return (await search(pattern, subjects, path)).flatMap((match) => {
      const { piece, text: form } = forms[match.subject]!;
      if (!firstForm.has(piece)) firstForm.set(piece, match.subject);
      return firstForm.get(piece) === match.subject ? [{ ...match, piece, form }] : [];
    });
  };
}

/** The line of a hit. Unwrapped text has lost its lines, so it goes by where the hit's first word stands. */
export function lineOf({ piece: { block }, form, index, text }: RegexHit): number {
  const firstWord = text.trim().split(" ")[0]!;
  const before = form.includes("\n")
    ? form.slice(0, index)
    : block.text.slice(0, Math.max(0, block.text.indexOf(firstWord)));
  return block.line + countLineEnds(before);
}
