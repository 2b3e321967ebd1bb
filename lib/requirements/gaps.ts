import type { Reading } from "../../extract/find_requirements.ts";
import { shellQuote } from "../shell.ts";
import { listSome } from "../words.ts";

/** Less unread text than this, in characters, is read at a glance. */
const WORTH_A_WARNING = 500;

/** The command that shows what these documents hold besides their rows. */
export function showUnread(files: readonly string[]): string {
  return `\`lc extract ${files.length > 3 ? "FILE" : files.map(shellQuote).join(" ")} --unread\``;
}

/** Names the files that gave no row where others did, and those that are more than half unread. */
export function gapWarnings(readings: Map<string, Reading>): string[] {
  const all = [...readings].map(([file, { rows, size }]) => ({ file, rows, ...size }));
  const empty = all.filter(({ rows }) => rows.length === 0).map(({ file }) => file);
  const thin = all.filter(({ rows, all, unread }) => rows.length > 0 && unread > WORTH_A_WARNING && unread * 2 > all);
  const shares = thin.map(({ file, all, unread }) => `${Math.round(100 * unread / all)}% of ${file}`);
  const warnings: string[] = [];
  if (empty.length > 0 && empty.length < all.length) {
    warnings.push(`found no requirement in ${listSome(empty)}; ${showUnread(empty)} shows what is there`);
  }
  if (thin.length > 0) {
    warnings.push(
      `${listSome(shares)} gave no requirement; ${showUnread(thin.map(({ file }) => file))} shows that text`,
    );
  }
  return warnings;
}
