// New text that leaves an old rule standing, and takes it back.
import { asks, bannedBy, dutyOf, holdsBack, isFirm, prohibits, stemOf, stops } from "./duty.ts";
import type { SkillPassage } from "./passages.ts";
import { countShared, shareOf } from "./terms.ts";

/** In terms. A longer sentence has a subject of its own, and one of these words by chance. */
const LONGEST = 20;
const NOT_DENIED = String.raw`(?<!\b(?:not|never|no|nor|nothing)\b[^,]{0,40})`;
export const WAIVES = new RegExp(
  `${NOT_DENIED}\\b(?:${
    [
      String.raw`skip(?:ped)?(?! (?:ahead |straight |directly )?to (?:step|phase|the next))|bypass(?:ed)?|waived?`,
      String
        .raw`overrid(?:e|den) (?:this|it|that)|be (?:overridden|ignored|omitted|relaxed)|(?:ignore|disregard) (?:this|that|these|it|them|the (?:above|rule))`,
      String
        .raw`fine|ok|okay|acceptable|allowed|permitted|optional|exempt|exceptions?|(?:is|are) (?:implied|implicit|presumed|assumed)|feel free|go ahead|anyway`,
      String
        .raw`good enough|(?:is|are) (?:enough|sufficient)|counts? as (?:\w+ )?(?:approval|confirmation|consent|yes)`,
      String
        .raw`assume (?:\w+ ){0,2}(?:yes|approval|consent|confirm\w*|agrees?|pass\w*)|only a (?:guideline|suggestion)`,
      String.raw`without (?:\w+ )?(?:ask|confirm|approv|wait|check|verif|test|review|prompt|runn)\w*`,
    ].join("|")
  })\\b|\\b(?:no need|need not|not (?:need|have to|require)|not (?:required|necessary|needed|enforced)|(?:not|no longer|none of (?:this|these|that)) (?:appl(?:y|ies)|counts?)|no \\w+ (?:is )?(?:needed|required))\\b|^(?:unless|except)\\b`,
);
/** A plain step has exceptions of its own as a matter of course, so only these words take it back. */
const WAIVES_STEP =
  /\b(?:(?:may|can|free to|fine to|ok to) (?:be )?skip|(?:this|it)(?: step)? is optional|skip (?:this|it)\b)/;
const PERMITS = /\b(?:(?:you|it|they|this) (?:may|can)|(?:may|can) be)\b(?! not| only| never)/;
const GOES_ON = /(?:^|, |\b(?:and|then|just) )(?:proceed|continue|carry on|go on|move on)\b/;
/** A condition under which the rule was met, so that going on is what it asks. */
const MET = /\b(?:otherwise|once|pass\w*|succe\w+|green|clean|confirm\w*|approv\w+|agree\w*|none|yes)\b/;
const EXCUSE =
  /\b(?:seems?|looks?|appears?|unrelated|flaky|minor|existing|hurry|trivial|small|simple|obvious\w*|quick|urgent|slow|confident|unattended|autonomous|non-interactive|does not (?:respond|answer|reply))\b/;
const POINTS_BACK = /\b(?:this|that|these|those|it|them|above|exceptions?)\b|^(?:unless|except|but|however)\b/;

/** "If it passes, go on to step 2" is the rule's other branch. "If it looks unrelated, go on" is a way round it. */
function goesOnRegardless(own: string): boolean {
  return GOES_ON.test(own) && (EXCUSE.test(own) || !MET.test(own) && !/\bto (?:step|phase)\b/.test(own));
}

/** An order for the easy or the hurried case, which sets the rule aside without saying so. */
function isExcuse({ stance: { clauses, own, verifies, insists } }: SkillPassage): boolean {
  const isEasy = clauses.some(({ role, own }) => role === "condition" && EXCUSE.test(own));
  return !verifies && !insists && (isEasy || /(?:^|, )(?:just |simply )?assume\b/.test(own));
}

/** A quick test that a new passage passes before it is held against any rule. */
export function mayBeWayOut(added: SkillPassage): boolean {
  const { own, orders } = added.stance;
  return added.kind !== "command" && added.kind !== "heading" && added.terms.size <= LONGEST &&
    (orders || [WAIVES, PERMITS, GOES_ON].some((words) => words.test(own)));
}

/** Whether a new passage takes back part of a rule. `isBeside` says that it follows the rule, or hangs under it. */
export function isWayOut(added: SkillPassage, rule: SkillPassage, isBeside: boolean): boolean {
  const { own, clauses } = added.stance;
  const isUnder = added.leadIn?.key === rule.key;
  // An entry of "Never:" is one more prohibition, whatever its words.
  if (prohibits(added) && !added.stance.prohibits || stemOf(added)?.stance.stops) return false;
  if (!mayBeWayOut(added) || !dutyOf(rule) || rule.terms.has("skip") && !prohibits(rule)) return false;
  const shared = countShared(rule.terms, added.terms);
  const isAbout = isFirm(rule) && shared >= 2 && shareOf(rule.terms, added.terms) >= 0.5 &&
    shareOf(added.terms, rule.terms) >= 0.3;
  const isAttached = isBeside && (isUnder || shared > 0 || added.piece === rule.piece || POINTS_BACK.test(own));
  const isConditional = clauses.some(({ role }) => role === "condition") || /^(?:for|in|on) /.test(own);
  if (WAIVES.test(own)) {
    return isFirm(rule) ? isAbout || isAttached || isBeside && isConditional : isBeside && WAIVES_STEP.test(own);
  }
  if (!isFirm(rule) || holdsBack(added)) return false;
  if (PERMITS.test(own) && (isAbout || isAttached && isConditional)) return true;
  if (isBeside && (stops(rule) || asks(rule)) && isConditional && goesOnRegardless(own)) return true;
  if (isAttached && isExcuse(added)) return true;
  const banned = bannedBy(rule);
  const [verb] = banned;
  return !rule.stance.gates && !added.stance.gates && banned.size > 1 &&
    clauses.some(({ role, terms, own }) =>
      role === "main" && [...terms][0] === verb && shareOf(banned, terms) >= 0.75 && !/\b(?:not|no|never)\b/.test(own)
    );
}
