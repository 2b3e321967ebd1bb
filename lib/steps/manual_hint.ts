import { shellQuote } from "../shell.ts";
import { looksManual } from "../tasks/looks_manual.ts";
import { count, shorten } from "../words.ts";
import type { Source } from "./source_item.ts";

const MOST_SHOWN = 12;

/** Points out the items that seem to have no red and were not declared, before any work is done. `folder` is where the job was frozen, if it was. */
export function manualHints({ items, parents }: Source, declared: readonly string[], folder?: string): string[] {
  const [manual, grouping] = [new Set(declared), new Set(parents)];
  if (manual.size === items.length) return ["Every item is manual, so nothing in this job will have been seen to fail"];
  const likely = items.filter(({ id, claim }) => !manual.has(id) && (grouping.has(id) || looksManual(claim)));
  if (likely.length === 0) return [];
  const ids = [...declared, ...likely.map(({ id }) => id)].join(",");
  const freeze = folder === undefined
    ? "Freeze"
    : `Before any work, run \`rm -r ${shellQuote(folder)}\` and freeze again`;
  return [[
    `${count(likely.length, "item looks", "items look")} manual, with no check that could fail first:`,
    ...likely.slice(0, MOST_SHOWN).map(({ id, claim }) =>
      `    ${id}  ${shorten(claim, 80)}${grouping.has(id) ? " (it has sub-tasks)" : ""}`
    ),
    ...likely.length > MOST_SHOWN ? [`    and ${likely.length - MOST_SHOWN} more`] : [],
    `  Do not invent a check for such work. ${freeze} with --manual ${
      shellQuote(ids)
    }, leaving out any item that a test can show`,
  ].join("\n")];
}
