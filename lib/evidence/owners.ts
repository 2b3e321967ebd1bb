import { mentionsIn } from "./claim_mentions.ts";
import type { ClaimText } from "./placeholders.ts";
import { sharedWords, tellingWords } from "./telling_words.ts";

/** Gives each piece of code the id of the one item whose claim names its function, or shares most words with that name. */
export function withOwners<T>(
  found: readonly T[],
  nameOf: (each: T) => string | undefined,
  claims: readonly ClaimText[] = [],
): (T & { id?: string })[] {
  if (found.length === 0) return [];
  const read = claims.map(({ id, claim }) => ({ id, mentions: mentionsIn(claim), words: tellingWords(claim) }));
  return found.map((each) => {
    const name = nameOf(each);
    const own = tellingWords(name ?? "");
    const [best, next] = read.map(({ id, mentions, words }) => (
      { id, score: 10 * Number(mentions.some(({ text }) => text === name)) + sharedWords(own, words).length }
    )).sort((a, b) => b.score - a.score);
    return { ...each, id: best && (!next || best.score > next.score) ? best.id : undefined };
  });
}
