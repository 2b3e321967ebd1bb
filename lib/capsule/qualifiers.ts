// Words ahead of a sentence that take part of it back.
import { enclosing } from "../../extract/markdown/document.ts";
import { sentencesOf } from "../../extract/markdown/sentences.ts";
import { topicOf } from "../../extract/topic.ts";
import { anyOf } from "../../extract/patterns.ts";
import type { LiveSentence } from "./piece.ts";
import { readable } from "./wording.ts";

const QUALIFIER = anyOf(
  /^(?:unless|except)\b[^,]*:$/,
  /^(?:ignore|disregard) the (?:next|following) \w+[.:]$/,
  /^(?:in|on|for|with|during|when|if)\b[^,]*[^-,]\bonly:$/,
  /^(?:(?:this|these|the following)(?: \w+)? (?:appl(?:y|ies)|holds?) )?only (?:in|on|for|with|during|when|while|if)\b.*:$/,
  /^(?:by default|normally|usually|in most cases):$/,
);
const NEGATION = /\b(?:never|not?|nothing|none|cannot|only)\b|n't\b/;

const isQualifier = (text: string): boolean => QUALIFIER.test(readable(text).toLowerCase());

/** The lead-in or heading that limits a statement, if any. A check can name it as its section. */
export function qualifierOf(
  { piece: { block }, key, line }: LiveSentence,
  previous?: LiveSentence,
): string | undefined {
  for (let item = block.item; item; item = item.parent) {
    const last = item.leadIn && sentencesOf(item.leadIn.text.slice(-300)).at(-1);
    if (last && isQualifier(last.text)) return readable(item.leadIn!.text);
  }
  if (previous && line - previous.end <= 2 && isQualifier(previous.text)) return readable(previous.text);
  // Under Non-goals, "It asks first" is disowned, while "It never uploads" still means what it says.
  const heading = enclosing(block.section).find(({ title }) => topicOf(title) === "non-goals");
  return heading && !NEGATION.test(key) ? readable(heading.title) : undefined;
}
