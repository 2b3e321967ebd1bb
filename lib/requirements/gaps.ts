import type { DocumentReading } from "../../extract/find_requirements.ts";
import { shellQuote } from "../shell.ts";
import { listSome } from "../words.ts";

/** A file that gave no row at all (100 percent), or of which more than half gave none. */
export interface Gap {
  file: string;
  percent: number;
}

/** Less unread text than this, in characters, is read at a glance. */
const WORTH_A_WORD = 500;

export function gapIn(file: string, { rows, size: { all, unread } }: DocumentReading): Gap | undefined {
  if (rows.length === 0) return { file, percent: 100 };
  const isMuch = unread > WORTH_A_WORD && unread * 2 > all;
  return isMuch ? { file, percent: Math.min(Math.round(100 * unread / all), 99) } : undefined;
}

/** "62% of plan.md, all of notes.md". */
export function describeGaps(gaps: readonly Gap[], most?: number): string {
  return listSome(gaps.map(({ file, percent }) => `${percent === 100 ? "all" : `${percent}%`} of ${file}`), most);
}

export function gapWarning(gaps: readonly Gap[]): string {
  const files = gaps.length > 3 ? "FILE" : gaps.map(({ file }) => shellQuote(file)).join(" ");
  return `${describeGaps(gaps)} gave no requirement; \`lc extract ${files} --unread\` shows that text`;
}
