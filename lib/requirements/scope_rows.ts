import { isTracked, pathOf, type Requirement } from "../../extract/requirement.ts";
import { count, listSome } from "../words.ts";
import { extractWithGaps } from "./extract_files.ts";
import { gapWarning } from "./gaps.ts";

/**
 * Sorts a run's rows into those that a job freezes and those that it leaves out. An author who gave boxes or
 * ids has said what the items are, so what only the layout of that document suggests is left out.
 */
export function scopeRows(requirements: readonly Requirement[]): { taken: Requirement[]; left: Requirement[] } {
  const tracked = new Set(requirements.filter(isTracked).map(pathOf));
  const isLeft = (row: Requirement): boolean => row.confidence === "low" && tracked.has(pathOf(row));
  return { taken: requirements.filter((row) => !isLeft(row)), left: requirements.filter(isLeft) };
}

/** The rows that a job takes from documents, with a warning for all else that might have been one. */
export async function extractScope(
  documents: readonly string[],
  base: string,
): Promise<{ requirements: Requirement[]; warnings: string[] }> {
  const { requirements, gaps, warnings } = await extractWithGaps(documents, { base });
  const { taken, left } = scopeRows(requirements);
  if (gaps.length > 0) warnings.push(gapWarning(gaps));
  if (left.length > 0) {
    warnings.push(
      `left out ${count(left.length, "row")} with no box or id (${listSome(left.map(({ src }) => src), 3)}); ` +
        "`lc extract` lists them with low confidence, and `lc amend --add` takes one in",
    );
  }
  return { requirements: taken, warnings };
}
