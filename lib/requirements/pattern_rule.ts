import type { CustomRule } from "../../extract/find_requirements.ts";
import { withPlainSpaces } from "../../extract/markdown/spaces.ts";
import { readId } from "../../extract/markers.ts";
import type { Passage } from "../../extract/passages.ts";
import { compilePattern, type Match, search } from "../system/regex.ts";

const MARKERS = /^(?:[\s>]|[-*+]\s|\d{1,9}[.)]\s)*/;

/** Checks a user's `--pattern`, and gives a function that makes its rule for one document. */
export function patternRule(
  regex: string,
  kind: string,
): (markdown: string, path: string) => Promise<CustomRule> {
  const pattern = compilePattern(regex, "--pattern");
  const flags = pattern.ignoresCase ? "i" : "";
  return async (markdown, path) => {
    // Each line is tried whole, and then without its list or quote markers.
    const subjects = markdown.split(/\r\n?|\n/).map(withPlainSpaces).flatMap((
      line,
    ) => [line, line.replace(MARKERS, "")]);
    const matches = await search(pattern, subjects.map((text) => ({ text, flags })), path);
    const byLine = new Map(matches.toReversed().map((match) => [(match.subject >> 1) + 1, match]));
    return { kind, read: (passage) => claimsIn(passage, byLine) };
  };
}

function claimsIn(
  { text, line: first, block }: Passage,
  matches: Map<number, Match>,
): ReturnType<CustomRule["read"]> {
  if (block.type === "code") return [];
  const lines = text.split("\n");
  return lines.flatMap((live, at) => {
    const groups = matches.get(first + at)?.groups;
    const parts = [(groups && "text" in groups ? groups.text ?? "" : groups ? live : "").trim()];
    // What matched may have been a comment on that line.
    if (!parts[0] || !live.includes(parts[0]) && !parts[0].includes(live.trim() || "\n")) return [];
    const wraps = (next: number): boolean =>
      next < lines.length && !matches.has(first + next) && !/[.!?]$/.test(parts.at(-1)!);
    if (live.trimEnd().endsWith(parts[0])) {
      while (wraps(at + parts.length)) parts.push(lines[at + parts.length]!);
    }
    const claim = parts.join(" ");
    const ownId = groups?.id || readId(claim)?.id;
    return [{
      claim,
      ownId,
      confidence: "high" as const,
      line: first + at,
      end: first + at + parts.length - 1,
    }];
  });
}
