import type { Draft, Rule, RuleInfo, Severity } from "../rule.ts";
import type { Place, Waivable } from "../waivers.ts";

export interface GateRuleInfo extends RuleInfo, Waivable {
  /** After it, none of the plan's commands is run. */
  stops?: boolean;
}

/** The waiver that a finding's hint offers. */
export interface WaiverOffer {
  /** The words that lead up to the command. */
  lead?: string;
  /** The question of the decision. */
  question?: string;
  /** What it names; by default the finding's item, or else its file. */
  targets?: readonly string[];
  /** It names no code, and so covers each finding about old tests there. */
  anyCode?: boolean;
}

export interface GateDraft extends Draft {
  /** A rule of errors says so where it is less sure. */
  severity?: Severity;
  advisory?: boolean;
  /** What a waiver may name besides its item; by default, its location. */
  places?: readonly Place[];
  offer?: WaiverOffer;
  /** The decisions that were made before it could be known, and so do not answer it. */
  earlierDecisions?: readonly string[];
}

export interface GateRule<Seen> extends GateRuleInfo, Rule<Seen, GateDraft> {}

/** Whether `--waive` and `--warn` take a rule's code. */
export function isWaivable({ severity, waivedBy }: GateRuleInfo): boolean {
  return severity === "warning" || waivedBy?.includes("code") === true;
}
