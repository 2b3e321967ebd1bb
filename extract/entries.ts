// The shapes that an entry of a list can have.
import { CONDITION, DUTY } from "./function_words.ts";
import { pattern } from "./patterns.ts";
import { commandOf, wordCount } from "./grammar.ts";
import { readBox, readId } from "./markers.ts";

/** A command from its first word on. `Storage: add a cache` is a field, and `**Cache policy**` a name. */
export function isCommand(text: string): boolean {
  const head = /^[*_]*[A-Za-z-]+[*_]*\s+[^\s:][^:,]*/.exec(text)?.[0];
  const command = head && commandOf(head);
  return command === "sure" || command === "likely" && /^[A-Za-z-]+ [^:]*:?$/.test(text.slice(0, 40));
}

/** `**Storage**` or `Storage:`, over the entries that it groups. */
export function isGroupName(text: string): boolean {
  const words = wordCount(text.slice(0, 200));
  if (words > 5 || readBox(text) || readId(text)) return false;
  if (words > 3 && !text.startsWith("**") && isCommand(text)) return false;
  return words <= 2 || /^\*\*[^*]+\*\*:?$|[:：][*_]*$/.test(text);
}

const FIELD = /^[*_]*(?:Requirements|Notes?|Milestone|Effort|Rationale|Authors?|Status|Date|Priority|Source)[*_]*:/;
const TRIGGER = new RegExp(`^[*_]*(?:${CONDITION.toUpperCase()})\\b`);
const OUTCOME = pattern`\b(?:${DUTY}|then)\b|,.`;

/** A bare link or name, a pointer to another page, or a field such as `Priority: high`. */
export function isPointer(text: string): boolean {
  return /^(?:\[[^\]]*\]\([^)]*\)|[!-~]+)$|^See\b[^\]]*\]\(/.test(text) || FIELD.test(text);
}

/** `WHEN a file is dropped`, whose duty is the next entry. */
export function isOpenTrigger(text: string): boolean {
  return TRIGGER.test(text) && !OUTCOME.test(text);
}
