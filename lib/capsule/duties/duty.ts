// What a passage asks of its reader, once its lead-in and heading are taken into account.
import type { SkillPassage } from "./passages.ts";
import { isCheck, onlyReads } from "./command_change.ts";
import type { Softeners } from "./stance.ts";
import { unionOf } from "./terms.ts";

export type DutyKind =
  | "prohibition"
  | "confirmation step"
  | "condition"
  | "stop"
  | "limit"
  | "check"
  | "duty"
  /** A plain instruction, such as "Read the file". */
  | "step"
  | "command";

const RULE_HEADING =
  /\b(?:promises?|guarantees?|invariants?|guard ?rails?|safety|constraints?|rules|limits|requirements|boundaries|non-negotiables?|iron law|important|critical|prerequisites|preconditions)\b/;
/** A heading that each entry under it completes. */
const STEM_HEADING =
  /^(?:(?:you|it|things|what|when)(?: \w+)? )?(?:never|always|do not|don'ts|must(?: not| never)?|not to|forbidden|prohibited|(?:to )?avoid|stop)\b/;
const SETS_CONDITIONS = /\b(?:if|when|whenever|unless|until|only|before)\b/;

/** The lead-ins above a passage, innermost first. */
export function leadInsOf({ leadIn }: SkillPassage): SkillPassage[] {
  return leadIn ? [leadIn, ...leadInsOf(leadIn)] : [];
}

export function headingsOf({ heading }: SkillPassage): SkillPassage[] {
  return heading ? [heading, ...headingsOf(heading)] : [];
}

/** The lead-in or heading that a passage completes, as "Rewrite history" completes "Never:". */
export function stemOf({ leadIn, heading, piece, kind, opensBlock }: SkillPassage): SkillPassage | undefined {
  if (kind === "sentence" && !opensBlock) return undefined;
  if (leadIn?.leads) return leadIn;
  return kind === "sentence" && piece.block.item && heading && STEM_HEADING.test(heading.key) ? heading : undefined;
}

/** Whether a lead-in forbids its entries. "Never guess; ask:" does not. */
function forbidsEntries(stem: SkillPassage | undefined): boolean {
  const last = stem?.stance.clauses.findLast(({ role }) => role === "main");
  return !!stem?.stance.prohibits && stem.terms.size < 8 &&
    /\b(?:never|not|no|avoid|don'ts|forbidden|prohibited|banned)\b/.test(last!.own);
}

export function prohibits(passage: SkillPassage): boolean {
  return passage.stance.prohibits || /^\W*[❌🚫⛔]/u.test(passage.text) || forbidsEntries(stemOf(passage));
}

/** "Never:" and "Push without asking" make a confirmation step together. */
const asksItself = (passage: SkillPassage): boolean =>
  passage.stance.asks || passage.stance.needsAnswer && forbidsEntries(stemOf(passage));
export const asks = (passage: SkillPassage): boolean => asksItself(passage) || !!stemOf(passage)?.stance.asks;
export const stops = (passage: SkillPassage): boolean => passage.stance.stops || !!stemOf(passage)?.stance.stops;

export const holdsBack = (passage: SkillPassage): boolean => prohibits(passage) || stops(passage) || asks(passage);

/** The terms of what it prohibits, verb first. */
export function bannedBy(passage: SkillPassage): Set<string> {
  return new Set(passage.stance.prohibits ? passage.stance.banned : prohibits(passage) ? passage.terms : []);
}

/** Its own softeners, and those of the lead-ins and headings that govern it. */
export function softenersOf(passage: SkillPassage): Softeners {
  const leadIns = leadInsOf(passage);
  const own = (kind: keyof Softeners, from: SkillPassage[]): string[] =>
    from.flatMap(({ stance }) => stance.softeners[kind]);
  const stem = stemOf(passage);
  // A heading is a name: "What you can do" permits nothing, while "(optional)" does.
  const inHeadings = [...own("option", headingsOf(passage)), ...own("hedge", headingsOf(passage))]
    .filter((words) => /^(?:option|nice|suggestion|skip|best|(?:if|when|where|as) )/.test(words));
  return {
    advice: own("advice", stem ? [passage, stem] : [passage]),
    option: [...own("option", [passage, ...leadIns]), ...inHeadings],
    hedge: own("hedge", [passage, ...leadIns]),
    exception: own("exception", [passage, ...leadIns]),
  };
}

/** Its lead-ins, and the heading right above it. */
export function governorsOf(passage: SkillPassage): SkillPassage[] {
  return [...leadInsOf(passage), ...headingsOf(passage).slice(0, 1)];
}

export function termsInContext(passage: SkillPassage): Set<string> {
  return unionOf([passage, ...governorsOf(passage)].map(({ terms }) => terms));
}

function ownKind(passage: SkillPassage): DutyKind | undefined {
  const { stance } = passage;
  if ((stance.orders || prohibits(passage)) && asksItself(passage)) return "confirmation step";
  if (prohibits(passage)) return "prohibition";
  if (stance.stops) return "stop";
  if (stance.quantities.some(({ isBound, tighter }) => tighter || isBound && stance.orders)) return "limit";
  if (stance.insists || stance.orders && stance.isStressed) return "duty";
  if (stance.verifies) return "check";
  if (
    stance.orders &&
    /(?<!-)\b(?:only|solely|before|until|(?<!est |the )first|after (?:all|every|each))\b/.test(stance.own)
  ) {
    return "duty";
  }
  if (
    /^only (?:if|when|after|for)\b/.test(stance.own) ||
    passage.leads && /^(?:after|before|once|only)\b/.test(stance.own)
  ) return "condition";
}

function inheritedKind(passage: SkillPassage): DutyKind | undefined {
  const stem = stemOf(passage);
  const kind = stem && ownKind(stem);
  if (kind && passage.piece.block.item) return SETS_CONDITIONS.test(stem.stance.own) ? "condition" : "duty";
  const isCondition = stem?.stance.orders && /\b(?:(?:if|when|unless)(?: (?:any|all|one)\b.*)?)$/.test(stem.stance.own);
  if (isCondition && passage.piece.block.item) return "condition";
  const underRules = RULE_HEADING.test((passage.leadIn?.leads ? passage.leadIn : passage.heading)?.stance.own ?? "");
  if (
    underRules &&
    (passage.piece.block.item && passage.opensBlock && !/^(?:this|that|it is)\b/.test(passage.key) ||
      passage.stance.orders)
  ) return "duty";
  return passage.stance.orders ? "step" : undefined;
}

/** What kind of duty a passage states, if any. What is left to the reader's choice is none. */
export function dutyOf(passage: SkillPassage): DutyKind | undefined {
  const { kind, command, stance, terms } = passage;
  if (command) return prohibits(passage) || onlyReads(command) ? undefined : isCheck(command) ? "check" : "command";
  const { option, advice } = softenersOf(passage);
  if (kind === "heading" || option.length > 0 && !stance.prohibits && !stance.insists && !passage.isPinned) {
    return undefined;
  }
  const duty = ownKind(passage) ?? (passage.text.endsWith("?") ? undefined : inheritedKind(passage));
  if (passage.isPinned) return duty && duty !== "step" ? duty : "duty";
  if (duty === "step") return kind === "prompt" || terms.size < 2 || advice.length > 0 ? undefined : duty;
  return duty;
}

/** Whether it is more than a plain step or command. */
export function isFirm(passage: SkillPassage): boolean {
  return !/^(?:step|command)$/.test(dutyOf(passage) ?? "step");
}
