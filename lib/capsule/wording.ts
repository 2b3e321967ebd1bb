import { oneLine, plainText } from "../../extract/markdown/inline.ts";

/** Typographic quotes, hyphens and spaces as their plain forms, and invisible characters gone. */
export function plainMarks(text: string): string {
  return text.normalize("NFC").replace(/[‘’‚‛]/g, "'").replace(/[“”„‟]/g, '"').replace(/[‐‑‒–—―−]/g, "-")
    .replace(/[\u00ad\u200b-\u200d\u2060\ufeff]/g, "").replace(/[^\S\n]/g, " ");
}

/** Markdown as a reader sees it, on one line. */
export function readable(markdown: string): string {
  return oneLine(plainMarks(plainText(markdown.replace(/\\\n/g, "\n"))));
}

/** Labels that only add weight. Any other, such as "Optional:", is part of the sentence. */
const EMPHASIS =
  /^(?:\[!\w+\]|\[[ x]\]|[-*+] |\d+[.)] |[\p{Extended_Pictographic}\ufe0f](?<![❌🚫])|(?:note|important|warning|caution|critical|safety|rule|guarantee|promise|invariant|remember):| )+/u;

/** What has to stay the same for a sentence to count as the same. */
export function sentenceKey(markdown: string): string {
  return readable(markdown).toLowerCase().replace(EMPHASIS, "").replaceAll('"', "'")
    .replace(/(?<![\s-])-(?![\s-])|(?<![\s-]) ?--(?![\s-])| -+ /g, " ").replace(/ ?[.!;:,]$/, "");
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** The candidate that shares most words with `old`, if it shares enough to be a rewording of it. */
export function nearest<T extends { text: string }>(old: string, candidates: T[]): T | undefined {
  const words = wordsOf(old);
  let [best, most]: [T | undefined, number] = [undefined, 0.45];
  for (const candidate of candidates) {
    const others = wordsOf(candidate.text);
    const likeness = 2 * [...others].filter((word) => words.has(word)).length / (words.size + others.size);
    if (likeness > most) [best, most] = [candidate, likeness];
  }
  return best;
}
