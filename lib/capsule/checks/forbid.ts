import { sentencesOf } from "../../../extract/markdown/sentences.ts";
import { shorten } from "../../words.ts";
import { broken, type CapsuleCheck } from "../check.ts";
import { lineOf, matcher, type RegexHit } from "../matches.ts";
import type { CheckedPage } from "../page.ts";
import { Piece } from "../piece.ts";
import { samplesOf } from "../sample.ts";
import type { CheckOf } from "../schema.ts";
import { emptyScope, inScope } from "../scope.ts";
import { sentenceKey } from "../wording.ts";

/** The regex matches nowhere: a model reads comments and examples too. */
export function forbid(written: CheckOf<"forbid">, location: string): CapsuleCheck {
  const find = matcher(written.forbid, location);
  const excuses = [written.except ?? []].flat();
  const excusedSentences = new Set(
    excuses.flatMap((excuse) => sentencesOf(excuse)).map(({ text }) => sentenceKey(text)),
  );
  // As a regex, "Never pass --force." would also excuse "Never pass --force, unless …".
  const excusingPatterns = excuses.filter((excuse) => !/(?<!\\)[.!]$/.test(excuse)).map((excuse) =>
    matcher(excuse, location)
  );
  const wholeText = (piece: Piece) => [...piece.spell(piece.block.text), ...piece.spellings];

  /** A piece as its sentences, or lines of code, less those that are excused. */
  async function unexcused(piece: Piece, path: string): Promise<Piece[]> {
    const { text, line } = piece.block;
    const parts = piece.place === "prose"
      ? sentencesOf(text, line)
      : text.split("\n").map((each, at) => ({ text: each, line: line + at }));
    let left = parts.filter((part) => !excusedSentences.has(sentenceKey(part.text)))
      .map((part) => new Piece({ ...piece.block, ...part }, true));
    for (const findExcuse of excusingPatterns) {
      const excused = new Set((await findExcuse(left, path, wholeText)).map((hit) => hit.piece));
      left = left.filter((part) => !excused.has(part));
    }
    return left.length === parts.length ? [piece] : left;
  }

  async function offence(pieces: Piece[], path: string): Promise<RegexHit | undefined> {
    const hits = await find(pieces, path, wholeText);
    if (excuses.length === 0) return hits[0];
    for (const piece of new Set(hits.map((hit) => hit.piece))) {
      const [hit] = await find(await unexcused(piece, path), path, wholeText);
      if (hit) return hit;
    }
  }

  return {
    async judge(page) {
      const pieces = inScope(page, written);
      if (pieces.length === 0) return emptyScope(written);
      const hit = await offence(pieces, page.path);
      if (!hit) return { support: [] };
      const now = shorten(hit.form.slice(Math.max(0, hit.index - 60)), 160);
      return broken({ message: `"${shorten(hit.text, 60)}" is forbidden`, line: lineOf(hit), now });
    },

    async mutants(page) {
      const host = inScope(page, written).at(-1)!;
      const type = written.in === undefined || written.in === "prose" ? "paragraph" : written.in;
      const texts = written.example === undefined ? samplesOf(written.forbid) : [written.example];
      const samples = texts.map((text) => new Piece({ ...host.block, type, text }, true));
      const sample = (await find(samples, page.path, wholeText))[0]?.piece ?? samples[0]!;
      const mutant: CheckedPage = { path: page.path, pieces: [...page.pieces, sample] };
      return [{ name: `"${shorten(sample.block.text, 60)}" is added`, page: mutant }];
    },
  };
}
