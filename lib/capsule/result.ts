import type { Finding } from "../finding.ts";

/** A finding of `lc verify`. Its `location` is a path from the project root. */
export interface CapsuleFinding extends Finding {
  /** The capsule's name. */
  capsule: string;
  /** With `blame`, the commit at which the check stopped holding. */
  commit?: string;
}

export interface PromiseResult {
  id: string;
  says?: string;
  /** `unchecked` is a promise about a file whose absence another promise reports. */
  status: "kept" | "broken" | "unchecked";
}

export interface CapsuleResult {
  name: string;
  path: string;
  passed: boolean;
  promises: PromiseResult[];
  /** How many mutants the checks killed. */
  proofs: number;
  /** With `coverage`, for each document: its passages, how many read as promises, and how many of those are pinned. */
  coverage?: { path: string; passages: number; promises: number; covered: number }[];
  findings: CapsuleFinding[];
  warnings: CapsuleFinding[];
}

export interface VerifyResult {
  passed: boolean;
  findings: CapsuleFinding[];
  warnings: CapsuleFinding[];
  capsules: CapsuleResult[];
}

/** `PG-1..PG-3, PG-5`. */
export function idRanges(ids: readonly string[]): string {
  const runs: string[][] = [];
  for (const id of ids) {
    const next = runs.at(-1)?.at(-1)?.replace(
      /\d+$/,
      (digits) => String(Number(digits) + 1).padStart(digits.length, "0"),
    );
    if (id === next) runs.at(-1)!.push(id);
    else runs.push([id]);
  }
  return runs.map((run) => run.length === 1 ? run[0] : `${run[0]}..${run.at(-1)}`).join(", ");
}
