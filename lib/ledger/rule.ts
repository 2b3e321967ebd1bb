import type { Rule } from "../rule.ts";
import type { Mode, Verdict } from "./rows.ts";
import type { Recount } from "../proof/recount.ts";
import type { Item, LatestVerdict } from "./fold.ts";
import type { Ledger } from "./load.ts";

/** What the records are held to, from the contract or from flags. */
export interface Terms {
  mode: Mode;
  /** The records belong to a job with a contract, so hints can name `lc`'s own steps. */
  hasContract: boolean;
  /** The gate runs each proof itself. */
  runsProofs: boolean;
  hasOracle: boolean;
  /** `--scope /dev/null`. */
  scopeWaived: boolean;
  expectedCount: number | undefined;
  recount: Recount | undefined;
  scopeSha: { expected: string; actual: string } | undefined;
  allowBlocked: number;
  /** Only a contract has this allowance. */
  allowUnproven: number | undefined;
  requireAgreement: number | undefined;
  requireBoard: boolean;
  maxMessages: number;
  /** Items that a person took out of the job. Their old rows may stay. */
  dropped: string[];
}

/** All that a rule may look at. Files have been read, and commands run, before it is built. */
export interface Audit extends Ledger, Terms {
  /** The items that have a verdict word. */
  judged: Judged[];
  /** Citations that do not resolve, each with the reason. */
  badCitations: ReadonlyMap<string, string>;
}

export interface Judged extends Item {
  latest: LatestVerdict & { verdict: Verdict };
}

export interface LedgerRule extends Rule<Audit> {
  /** The one mode that it applies in; by default, both. */
  mode?: Mode;
}

export function isJudged(item: Item): item is Judged {
  return item.latest?.verdict !== undefined;
}

const selections = new WeakMap<Judged[], Record<string, Judged[]>>();

/** Most rules ask for the same few selections, so each is made once. */
export function withVerdict({ judged }: Pick<Audit, "judged">, ...verdicts: Verdict[]): Judged[] {
  const made = selections.get(judged) ?? {};
  selections.set(judged, made);
  return made[verdicts.join()] ??= judged.filter(({ latest }) => verdicts.includes(latest.verdict));
}

/** Every id that the scope or the ledger has, or had. */
export function knownIds({ items, scope = [], dropped }: Audit): Set<string | undefined> {
  return new Set([...items, ...scope].flatMap(({ id }) => id ?? []).concat(dropped));
}
