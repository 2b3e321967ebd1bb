import type { Requirement } from "../../extract/requirement.ts";
import { type Mode, needsIn } from "../ledger/rows.ts";
import { type TaskOrder, taskOrderOf } from "../tasks/dependencies.ts";
import { type Link, needsOf } from "../tasks/order.ts";
import { listSome } from "../words.ts";
import type { SourceItem } from "./source_item.ts";

interface Surroundings {
  mode: Mode;
  /** What the documents say, by the ids of their rows. */
  orders: readonly TaskOrder[];
  /** Their open rows that the job does not take. */
  leftOut: readonly Requirement[];
  /** All that a row's own `needs` may name, in the job or not. */
  known: readonly { id: string }[];
}

/** Gives each item's row its `needs`: those that it has, and those that its words and its document give. */
export function withNeeds(
  items: readonly SourceItem[],
  { mode, orders, leftOut, known }: Surroundings,
): { items: SourceItem[]; parents: string[]; warnings: string[] } {
  const itemIds = new Map(items.map(({ id, origin }) => [origin?.id, id]));
  const inJob = (ids: readonly string[]): string[] => ids.flatMap((id) => itemIds.get(id) ?? []);
  const inDocuments = orders.flatMap(({ links }) => links);
  const byHand = taskOrderOf(items.filter(({ claim, origin }) => claim !== origin?.claim));
  // An audit changes nothing, so the order of the work does not bind it.
  const read: Link[] = mode === "known" ? [] : [
    ...inDocuments.map((link) => ({ ...link, earlier: inJob(link.earlier), later: inJob(link.later) })),
    ...byHand.links,
  ];
  const given = items.map(({ id, row }) => ({ earlier: needsIn(row), later: [id], stated: true }));
  const needs = needsOf(items, [...given, ...read]);

  const knownIds = new Set(known.map(({ id }) => id));
  const open = new Set(leftOut.map(({ id }) => id));
  const unknown = given.flatMap(({ earlier }) => earlier.filter((id) => !knownIds.has(id)));
  const outside = [...given, ...inDocuments.filter(({ stated, later }) => stated && inJob(later).length > 0)]
    .flatMap(({ earlier }) => earlier.filter((id) => open.has(id)));
  const warn = (ids: string[], why: string): string[] =>
    ids.length > 0 ? [`an item depends on ${listSome([...new Set(ids)])}, ${why}`] : [];
  return {
    items: items.map((item) => {
      const ids = needs.get(item.id)!;
      return { ...item, row: { ...item.row, needs: ids.length > 0 ? ids : undefined } };
    }),
    parents: [...inJob(orders.flatMap(({ parents }) => parents)), ...byHand.parents],
    warnings: [
      ...warn(unknown, "which no item has as its id"),
      ...mode === "done" ? warn(outside, "which the job leaves out") : [],
    ],
  };
}
