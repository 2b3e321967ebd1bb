import { LETTERS } from "../letters.ts";
import { cellsOf } from "../markdown/table.ts";
import { hasKeyword, obligationOf } from "../modality.ts";
import { isStoryTable, readChange, readRow } from "../row.ts";
import type { ExtractionRule } from "../rule.ts";

const SEVERAL_WORDS = new RegExp(`[${LETTERS}]\\W*\\s`);
const ASKS = /^\W*(?:[\w-]+ )?(?:requirements?|criteri(?:a|on)|checks?|rules?|constraints?)(?: name)?\W*$/i;

/** `| Feature | Status |`: work that is being tracked. */
function tracksWork(header: string[]): boolean {
  return header.some((name) => /^\W*(?:item|task|feature)\W*$/i.test(name)) &&
    header.some((name) => /^\W*(?:status|priority)\W*$/i.test(name));
}

/** A row of a table that lists requirements, by its header or heading, or one that has an obligation in it. */
export const tableRow: ExtractionRule = {
  read({ text, topic, block: { type, header } }) {
    if (type !== "row") return undefined;
    if (!header) return [];
    const cells = cellsOf(text);
    const explains = topic === "background" || topic === "index";
    const obliging = cells.filter((cell) =>
      hasKeyword(cell) || /^As an? .{1,80}\bI /.test(cell) ||
      !explains && /\s/.test(cell) && obligationOf(cell) === "firm"
    );
    const isListed = !explains &&
      (topic === "criteria" || topic === "goals" || header.some((name) => ASKS.test(name)) ||
        tracksWork(header) || isStoryTable(header));
    if (obliging.length === 0 && !isListed) return [];
    const { claim, context, done } = { ...readRow(cells, header), ...readChange(cells, header) };
    const whole = obliging.every((cell) => claim.includes(cell))
      ? { claim, context, done }
      : { claim: cells.filter(Boolean).join(" | "), done };
    if (!SEVERAL_WORDS.test(whole.claim)) return [];
    if (hasKeyword(whole.claim)) return [{ kind: "normative", confidence: "high", ...whole }];
    return [{ kind: topic === "criteria" ? "ac" : "prose", confidence: "medium", ...whole }];
  },
};
