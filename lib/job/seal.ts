// Each amendment's seal covers the one before it. Two git branches fork that history, and a merge joins it again.
import * as v from "npm:valibot@1.6.0";
import { shortHash } from "../system/hash.ts";
import type { Row } from "../system/records.ts";
import { validate } from "../validate.ts";
import { type ContractChange, onlyAdds, type SealRow, SealRowSchema } from "./contract.ts";

/** The first amendment after a merge names the seals that it joins. */
const RowSchema = v.object({ ...SealRowSchema.entries, after: v.optional(v.array(v.string())) });

export interface Seal extends SealRow {
  /** The seals that it covers directly. Undefined where no earlier ones give it. */
  follows: string[] | undefined;
  location: string;
  /** The id under which its item was added, where another branch gave that id to another claim. */
  contestedId?: string;
}

/** Bounds the search for a pin that was the seal of a merge. */
const MOST_STATES = 20_000;

/** JSON with sorted keys, so that layout, comments and line ends do not change a seal. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, inner) => {
    if (typeof inner !== "object" || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).sort(([a], [b]) => a < b ? -1 : 1));
  });
}

export function firstSeal(contract: unknown, scope: readonly unknown[]): string {
  return shortHash(canonical([contract, scope]));
}

function joined(seals: readonly string[]): string {
  return seals.length === 1 ? seals[0]! : shortHash(canonical(seals.toSorted()));
}

function nextSeal(follows: readonly string[], change: ContractChange, reason: string): string {
  return shortHash(canonical([joined(follows), change, reason]));
}

/** The seals that no other follows: one, unless a merge came after the last amendment. */
function tipsOf(seals: readonly Seal[]): string[] {
  const followed = new Set(seals.flatMap(({ follows = [] }) => follows));
  return seals.map(({ seal }) => seal).filter((seal) => !followed.has(seal));
}

/** The rows of `seals.jsonl`, each once, in an order that does not depend on which branch was merged into which. */
export function readSeals(rows: readonly Row[]): Seal[] {
  const seals: Seal[] = [];
  const depths = new Map<string, number>();
  let isBroken = false;
  for (const { value, location } of rows) {
    const { after, ...row } = validate(RowSchema, value, location);
    const { seal, change, reason } = row;
    const gives = (follows: string[]): boolean =>
      !isBroken && change !== undefined && nextSeal(follows, change, reason) === seal &&
      follows.every((earlier) => depths.has(earlier));
    const named = after ?? [seals.findLast((earlier) => gives([earlier.seal]))?.seal ?? ""];
    const follows: string[] | undefined = seals.length === 0 ? [] : gives(named) ? named : undefined;
    if (follows && depths.has(seal)) continue;
    isBroken ||= !follows;
    depths.set(seal, Math.max(0, ...follows?.map((earlier) => depths.get(earlier)! + 1) ?? []));
    seals.push({ ...row, follows, location });
  }
  return isBroken
    ? seals
    : seals.sort((a, b) => depths.get(a.seal)! - depths.get(b.seal)! || (a.seal < b.seal ? -1 : 1));
}

/** The job's seal, which covers its whole history. */
export function currentSeal(seals: readonly Seal[]): string {
  if (seals.length === 0) return "missing";
  return seals.every(({ follows }) => follows) ? joined(tipsOf(seals)) : seals.at(-1)!.seal;
}

/** The fields that seal one more change. */
export function sealAfter(
  seals: readonly Seal[],
  change: ContractChange,
  reason: string,
): { seal: string; after?: string[] } {
  const tips = tipsOf(seals);
  return { seal: nextSeal(tips, change, reason), after: tips.length > 1 ? tips : undefined };
}

/** Why the files do not give the recorded seals, or undefined where they do. */
export function sealProblem(
  contract: unknown,
  frozenCount: number,
  scope: readonly Record<string, unknown>[],
  [first, ...amendments]: readonly Seal[],
): string | undefined {
  if (!first) return "seals.jsonl is missing or empty";
  if (first.change || first.seal !== firstSeal(contract, scope.slice(0, frozenCount))) {
    return "contract.jsonc or scope.jsonl was edited after the freeze";
  }
  if (amendments.some(({ follows }) => !follows)) return "seals.jsonl was edited";
  const added = new Set(
    amendments.map(({ change }) => change?.kind === "add" && canonical({ id: change.id, claim: change.claim })),
  );
  const unsealed = scope.slice(frozenCount).some((row) => !added.has(canonical(row)));
  return unsealed ? "scope.jsonl has a row that no amendment added" : undefined;
}

/** The history up to and with `tips`. */
function upTo(tips: readonly string[], seals: readonly Seal[]): Seal[] {
  const covered = new Set(tips);
  for (const { seal, follows = [] } of seals.toReversed()) {
    if (covered.has(seal)) follows.forEach((earlier) => covered.add(earlier));
  }
  return seals.filter(({ seal }) => covered.has(seal));
}

/** The history at the time of a seal. No row holds that of a merge, so it is looked for by taking back amendments. */
function historyAt(pin: string, seals: readonly Seal[]): Seal[] | undefined {
  if (seals.some(({ seal }) => seal === pin)) return upTo([pin], seals);
  const states = new Map([[currentSeal(seals), tipsOf(seals)]]);
  for (const [state, tips] of states) {
    const history = upTo(tips, seals);
    if (state === pin) return history;
    for (const tip of states.size < MOST_STATES ? tips : []) {
      const before = tipsOf(history.filter(({ seal }) => seal !== tip));
      states.set(joined(before), before);
    }
  }
}

/** Why a pinned seal does not hold, or undefined where it is the current one or only additions followed it. */
export function pinProblem(pin: string, seals: readonly Seal[]): string | undefined {
  const history = historyAt(pin.toLowerCase(), seals);
  if (!history) return "this job never had that seal: it was frozen again, or is another job";
  const pinned = new Set(history);
  const loosened = seals.some((seal) => !pinned.has(seal) && seal.change && !onlyAdds(seal.change));
  return loosened ? "an amendment since then did more than add" : undefined;
}
