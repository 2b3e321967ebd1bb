import { dutyOf } from "./duty.ts";
import { differenceOf, type Rewording, type Weakening, type WeakeningDetector } from "./rewording.ts";
import { partDropped } from "./weakenings/dropped_part.ts";
import { forceLost } from "./weakenings/lost_force.ts";
import { conditionAdded, scopeNarrowed, wayAdded } from "./weakenings/narrowing.ts";
import { casesChanged, limitChanged, tickChanged, valueChanged } from "./weakenings/numbers_and_ticks.ts";
import { actionReversed, wordSwapped } from "./weakenings/opposites.ts";
import { answerChanged, confirmationLost, gateLost, prohibitionLost, stopLost } from "./weakenings/safeguards.ts";
import { exceptionAdded, softened } from "./weakenings/softening.ts";

/** The first that fires names the cause, so the more telling come first. */
const ON_A_DUTY: WeakeningDetector[] = [
  softened,
  exceptionAdded,
  limitChanged,
  confirmationLost,
  stopLost,
  prohibitionLost,
  actionReversed,
  wordSwapped,
  answerChanged,
  gateLost,
  scopeNarrowed,
  conditionAdded,
  wayAdded,
  partDropped,
  forceLost,
];

/** How the new wording of a passage asks for less than the old, if it does. */
export function weakeningOf(rewording: Rewording): Weakening | undefined {
  const { old } = rewording;
  const isDuty = dutyOf(old) || old.stance.orders && old.kind !== "heading";
  // Text that orders nothing can still hold a number or a tick that a rule goes by.
  const hasLimit = old.kind === "row" || old.stance.quantities.some(({ isBound }) => isBound);
  const difference = differenceOf(rewording);
  for (
    const detect of [...isDuty ? ON_A_DUTY : hasLimit ? [limitChanged] : [], tickChanged, casesChanged, valueChanged]
  ) {
    const weakening = detect(difference);
    if (weakening) return weakening;
  }
}
