import { completed } from "../lead_in.ts";
import { LETTERS } from "../letters.ts";
import { cellsOf } from "../markdown/table.ts";
import { readBox, readId } from "../markers.ts";
import { hasKeyword } from "../modality.ts";
import { isProse, type Passage } from "../passages.ts";
import { readRow } from "../row.ts";
import type { ExtractionRule, RuleMatch } from "../rule.ts";

const HAS_WORD = new RegExp(`[${LETTERS}]{2}`);

type Statement = Omit<RuleMatch, "kind" | "confidence">;

/** `**FR-2**: Drafts autosave`: whatever the author gave an id, in a list, paragraph, heading or table. */
export const identified: ExtractionRule = {
  read(passage) {
    const statement = passage.topic === "index" ? undefined : statementOf(passage);
    if (!statement?.ownId || !HAS_WORD.test(statement.claim)) return undefined;
    const isCriterion = /^(?:AC|SC)(?![A-Z])/.test(statement.ownId) || passage.topic === "criteria";
    const kind = isCriterion ? "ac" : hasKeyword(statement.claim) ? "normative" : "gap";
    return [{ kind, confidence: "high", ...statement }];
  },
};

function statementOf(passage: Passage): Statement | undefined {
  const { text, block } = passage;
  // The id in a document's title is that of the document.
  if (block.type === "code" || block.type === "heading" && block.section!.depth === 1) return undefined;
  // "M2: Search" names a milestone. What it asks for stands under it.
  if (block.type === "heading" && /^\W*[MQ]\d{1,2}\b/.test(text)) return undefined;
  if (block.type === "row") return block.header && readRow(cellsOf(text), block.header);
  const numbered = block.type === "heading" && /^(?:\w+ )?Requirement (\d+(?:\.\d+)+)$/i.exec(text);
  const own = numbered ? { id: numbered[1]!, rest: "" } : readId(text);
  if (!own) return undefined;
  if (own.rest) return { ...completed(own.rest, passage), ownId: own.id };
  const body = passage.next;
  const isBody = body && isProse(body) && body.block.section === block.section && !readId(body.text) &&
    !readBox(body.text);
  if (!isBody) return undefined;
  const { claim, end, through = body } = completed(body.text, body);
  return { claim, ownId: own.id, line: body.line, end, through };
}
