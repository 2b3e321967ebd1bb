import { quote } from "npm:shlex@3.0.0";

/** One word, safe to paste into `sh`. */
export function shellQuote(word: string): string {
  return quote(word);
}

/** What follows `--` as a shell line: several words are an argument vector, and one is the line itself. */
export function shellLine(words: readonly string[]): string {
  return words.length === 1 ? words[0]! : words.map(shellQuote).join(" ");
}
