import { shortHash } from "../system/hash.ts";
import { type ContractChange, onlyAdds, type SealRow } from "./contract.ts";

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

/** Each seal covers the one before it, so the last covers the whole history. */
export function nextSeal(previous: string, change: ContractChange, reason: string): string {
  return shortHash(canonical([previous, change, reason]));
}

/** Why the files do not give the recorded seals, or undefined where they do. */
export function sealProblem(
  contract: unknown,
  frozenCount: number,
  scope: readonly Record<string, unknown>[],
  [first, ...amendments]: readonly SealRow[],
): string | undefined {
  if (!first) return "seals.jsonl is missing or empty";
  if (first.change || first.seal !== firstSeal(contract, scope.slice(0, frozenCount))) {
    return "contract.jsonc or scope.jsonl was edited after the freeze";
  }
  let previous = first.seal;
  for (const { seal, change, reason } of amendments) {
    if (!change || seal !== nextSeal(previous, change, reason)) return "seals.jsonl was edited";
    previous = seal;
  }
  const added = new Set(
    amendments.map(({ change }) => change?.kind === "add" && canonical({ id: change.id, claim: change.claim })),
  );
  const unsealed = scope.slice(frozenCount).some((row) => !added.has(canonical(row)));
  return unsealed ? "scope.jsonl has a row that no amendment added" : undefined;
}

/** Why a pinned seal does not hold, or undefined where it is the current one or only additions followed it. */
export function pinProblem(pin: string, seals: readonly SealRow[]): string | undefined {
  const at = seals.findIndex(({ seal }) => seal === pin.toLowerCase());
  if (at < 0) return "this job never had that seal: it was frozen again, or is another job";
  const loosened = seals.slice(at + 1).some(({ change }) => change && !onlyAdds(change));
  return loosened ? "an amendment since then did more than add" : undefined;
}
