// This folder has a rule for each way that an author marks a requirement, such as a task box, an id or a MUST.
import { HAS_LETTER } from "../letters.ts";
import { cellsOf } from "../markdown/table.ts";
import { readBox, readId } from "../markers.ts";
import type { Passage } from "../passages.ts";
import type { ExtractionRule, RuleMatch } from "../rule.ts";
import { readRow } from "../row.ts";

/** `- [ ] T1 Pack the box`, and a box that opens a heading or fills a table's cell. */
export const taskBox: ExtractionRule = {
  // A release checklist has tasks under "Changelog" and "Examples", and losing one is the worse mistake.
  readsVoidText: true,
  read(passage) {
    const found = passage.block.type === "row" ? inRow(passage) : inText(passage);
    return found && (HAS_LETTER.test(found.claim) || /\d/.test(found.claim) ? [found] : []);
  },
};

function inText({ text, block }: Passage): RuleMatch | undefined {
  if (block.type === "code") return undefined;
  const box = readBox(text);
  if (!box) return boxAfterId(text);
  const own = readId(box.rest, true);
  return { kind: "task", confidence: "high", claim: own?.rest || box.rest, ownId: own?.id, done: box.done };
}

function boxAfterId(text: string): RuleMatch | undefined {
  const own = /^.{2,30}\[[ xX]\]/.test(text) ? readId(text, true) : undefined;
  const box = own && readBox(own.rest);
  return box && { kind: "task", confidence: "high", claim: box.rest, ownId: own.id, done: box.done };
}

function inRow({ text, block }: Passage): RuleMatch | undefined {
  if (!block.header || !/\[.?\]|[☐☑☒]/.test(text)) return undefined;
  const cells = cellsOf(text).map((cell) => cell.replace(/^- (?=\[)/, ""));
  const at = cells.findIndex((cell) => !cell.startsWith("[]") && readBox(cell));
  if (at < 0) return undefined;
  const { done, rest } = readBox(cells[at]!)!;
  return { kind: "task", confidence: "high", ...readRow(cells.with(at, rest), block.header), done };
}
