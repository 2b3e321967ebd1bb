import type { Exception, Finding } from "../finding.ts";
import type { ObservedRun } from "../proof/check_run.ts";
import type { DiffFile, GateResult, ItemResult } from "../result.ts";
import type { GateRule } from "./rule.ts";
import type { Waiver } from "../waivers.ts";

/** What a stage saw that belongs on the receipt and is no finding. */
export interface Notes {
  exceptions?: Exception[];
  /** Short remarks for the exit line, such as `oracle green`. */
  remarks?: string[];
  /** Fields of items. Runs are added to those that an item has. */
  items?: (Partial<ItemResult> & { id: string })[];
  checks?: { name: "oracle" | "suite"; run: ObservedRun }[];
  lines?: GateResult["lines"];
  /** Worked out only for a report that shows it. */
  diff?: () => DiffFile[];
  /** Waivers that decided which runs were made. */
  waivers?: Waiver[];
}

/** What the stages so far have come to. */
export interface Earlier {
  /** Undefined where that stage is not in the plan, or had nothing to look at. */
  seenBy<Seen>(stage: Stage<never, Seen>): Seen | undefined;
  /** The errors that stand, without warnings that were denied. */
  errors: readonly Finding[];
  exceptions: readonly Exception[];
  usedWaivers: ReadonlySet<Waiver>;
}

/** One step of the gate, for any plan that has what `P` asks for. */
export interface Stage<P, Seen = unknown> {
  /** Reads files and runs commands, and may choose later runs from earlier ones. Undefined where it has no work. */
  observe: (plan: P, earlier: Earlier) => Seen | undefined | Promise<Seen | undefined>;
  /** Pure, as `note` is. */
  rules: readonly GateRule<Seen>[];
  note?(seen: Seen): Notes;
  /** It runs none of the plan's commands, so it goes on after a finding that stops those. */
  always?: boolean;
}

/** One defect, one finding: an item with an error is asked no further questions. */
export function withoutErrors<T extends { id?: string }>(items: readonly T[], { errors }: Earlier): T[] {
  const failed = new Set(errors.map(({ id }) => id));
  return items.filter(({ id }) => id === undefined || !failed.has(id));
}
