import { describeOpen } from "../lib/job/review.ts";
import type { Details, Remaining } from "../lib/job/status.ts";
import { collapseSpace, listSome } from "../lib/words.ts";

const WIDEST_ID = 24;

function tagsOf({ manual, waitsFor, holder }: Remaining): string {
  const tags = [manual && "manual", waitsFor && `waits for ${listSome(waitsFor, 3)}`, holder && `held by ${holder}`];
  return tags.filter(Boolean).map((tag) => `  [${tag}]`).join("");
}

/** What an audit found of an item, indented to stand under it. */
export function auditLines({ audit }: Details): string[] {
  if (!audit) return [];
  const { verdict, check, evidence, missing } = audit;
  return [
    `audit: ${verdict}${evidence.length > 0 ? ` at ${listSome(evidence)}` : ""}${check ? `, by \`${check}\`` : ""}`,
    ...missing ? [`missing: ${missing}`] : [],
  ].map((line) => `      ${collapseSpace(line)}`);
}

/** The open items, a line each with their claims whole, and below it what an audit found and any challenge that fails. */
export function worklistLines(remaining: readonly Remaining[]): string[] {
  const width = remaining.reduce((widest, { id }) => Math.min(WIDEST_ID, Math.max(widest, id.length)), 0);
  return remaining.flatMap((item) => [
    `  ${item.id.padEnd(width)}  ${item.state.padEnd(4)}  ${collapseSpace(item.claim)}${tagsOf(item)}`,
    ...auditLines(item),
    ...(item.challenges ?? []).flatMap(describeOpen).map((line) => `      ${line}`),
  ]);
}
