// This folder finds the requirements that only layout shows: list entries, table rows, headings and review findings.
import { isGroupName } from "../entries.ts";
import { commandOf, wordCount } from "../grammar.ts";
import { leadsIn, withList } from "../lead_in.ts";
import type { ListItem } from "../markdown/document.ts";
import { readBox, readId } from "../markers.ts";
import { isProse, type Passage } from "../passages.ts";
import type { RuleMatch } from "../rule.ts";
import { labelOf, setsAside } from "../topic.ts";
import { areCommands, areFragments, areNames, asksNothing, isBackground } from "./list.ts";
import type { DocumentOutline } from "./outline.ts";

const BOLD_OR_CODE = /^(?:\*\*[^*]+\*\*|`[^`]+`) ?(?:[(（][^()]*[)）])?[:：]?$/;
const isGroup = (text: string): boolean => isGroupName(text) || BOLD_OR_CODE.test(text);

/** Whether a list's entries are items in themselves, and not background, or details of the entry above them. */
function areItems(entries: Passage[]): boolean {
  if (isBackground(entries)) return false;
  const above = entries[0]?.block.item?.parent?.first?.text;
  if (above === undefined) return true;
  if (readBox(above) || readId(above)) return false;
  if (isGroup(above)) return !areNames(entries);
  return !asksNothing(above) && (areCommands(entries) || leadsIn(above) && !areFragments(entries));
}

function standsAlone(item: ListItem, outline: DocumentOutline): boolean {
  return (!item.parent || standsAlone(item.parent, outline)) && outline.ofList(item, areItems);
}

/** An entry of any list, unless there is a reason to think it background. */
export function entry(passage: Passage, outline: DocumentOutline): RuleMatch | undefined {
  const { text, next, opensItem, isAside, topic, block: { item } } = passage;
  if (!opensItem || !isProse(passage) || isAside && topic || readBox(text) || asksNothing(text)) return undefined;
  const label = labelOf(text);
  if (label && setsAside(label) || !standsAlone(item!, outline)) return undefined;
  const command = commandOf(text);
  if (command !== "sure" && (isAside || label && outline.isInPreamble(passage))) return undefined;

  const nested = next?.opensItem && next.block.item!.parent === item ? next.block.item : undefined;
  const isDivided = nested !== undefined && standsAlone(nested, outline);
  if (isDivided && isGroup(text) && (command === undefined || wordCount(text) < 3)) return undefined;
  // A name over a paragraph that speaks for itself, or an empty field.
  if (!nested && isGroupName(text) && (next?.block.item === item ? isProse(next!) : leadsIn(text))) return undefined;
  const { claim, end } = leadsIn(text) && !isDivided ? withList(text, passage) : { claim: text, end: undefined };
  const done = /^[✅✔✓]/.test(text) || undefined;
  return { kind: "prose", confidence: command === "sure" ? "medium" : "low", claim, end, done };
}
