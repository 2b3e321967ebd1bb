// The part of a plan that `--section` and `--ids` choose.
import { InputError } from "../errors.ts";
import { collapseSpace, escapeRegExp, listSome } from "../words.ts";
import { pickIds, rowsNamed, splitIdList } from "./pick_ids.ts";

/** Whole headings, and ids or ranges. Each adds its rows to the part. */
export interface Choice {
  sections: string[];
  ids: string[];
}

interface Row {
  id: string;
  section?: string;
}

const JOINT = " > ";
const wording = (heading: string): string => collapseSpace(heading.replace(/^\s*#+|[*_`]/g, "")).toLowerCase();

function isUnder(heading: string, { section = "" }: Row): boolean {
  return `${JOINT}${wording(section)}${JOINT}`.includes(`${JOINT}${wording(heading)}${JOINT}`);
}

/** The headings that a user means: those with just these words, else those that start with them, else hold them. */
function headingsFor(given: string, rows: readonly Row[]): string[] {
  if (rows.some((row) => isUnder(given, row))) return [given];
  const titles = [...new Set(rows.flatMap(({ section }) => section ? section.split(JOINT) : []))];
  // "Phase 1" is neither "Phase 10" nor "Phase 1.5".
  const words = String.raw`${escapeRegExp(wording(given))}(?![\p{L}\p{N}]|\.\d)`;
  for (const before of [String.raw`^[^\p{L}\p{N}]*`, String.raw`(?<![\p{L}\p{N}.])`]) {
    const found = titles.filter((title) => new RegExp(before + words, "u").test(wording(title)));
    if (found.length > 0) return found;
  }
  throw new InputError(
    `Cannot use --section "${given}": no item stands under such a heading`,
    titles.length > 0 ? `The headings are ${listSome(titles.map((title) => `"${title}"`), 12)}` : "Choose with --ids",
  );
}

/** Checks what the user gave against the rows. Undefined where they gave nothing. */
export function readChoice(
  sections: readonly string[],
  ids: readonly string[],
  rows: readonly Row[],
): Choice | undefined {
  if (sections.length + ids.length === 0) return undefined;
  pickIds("--ids", ids, rows, true);
  return { sections: sections.flatMap((given) => headingsFor(given, rows)), ids: splitIdList(ids) };
}

export function chosenRows<R extends Row>({ sections, ids }: Choice, rows: readonly R[]): R[] {
  const named = new Set(ids.flatMap((entry) => rowsNamed(entry, rows, true)));
  return rows.filter((row) => named.has(row) || sections.some((heading) => isUnder(heading, row)));
}
