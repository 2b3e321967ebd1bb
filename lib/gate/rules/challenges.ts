import { type Challenge, CHALLENGE_FAILS, placesOfChallenge } from "../../job/challenges.ts";
import { reviewStep } from "../../ledger/next_step.ts";
import { shellQuote } from "../../shell.ts";
import type { GateRule } from "../rule.ts";

export interface ChallengesSeen {
  failing: {
    challenge: Challenge;
    /** To follow "the challenge". */
    problem: string;
    /** What its run printed. Undefined where it could not be run. */
    assertion?: string;
  }[];
  /** Under `--require-review`, the items that lack one. `why` says what became of a challenge that they have. */
  unreviewed: { id: string; why?: string }[];
}

export const CHALLENGE_OFFER = {
  lead: "If it asks for more than the claim says, waive it",
  question: "Does the claim ask for this?",
};

export const CHALLENGE_RULES: GateRule<ChallengesSeen>[] = [{
  code: CHALLENGE_FAILS,
  severity: "error",
  summary: "Each challenge, which is a second test of a claim, passes and is as it was recorded",
  why: "The worker's own test may ask for less than the claim does. Every gate runs each challenge again, without " +
    "the job's own test files. Editing or removing a challenge fails too, and so does reverting the commit that " +
    "held it. A challenge can be wrong, so it can be waived by its own id or its item's, but only by a decision " +
    "that is made after it",
  waivedBy: ["code"],
  *check({ failing }) {
    for (const { challenge, problem, assertion } of failing) {
      const { id, item, command, earlier_waivers: earlierDecisions } = challenge;
      const next = assertion === undefined ? undefined : `lc green ${shellQuote(item)}`;
      const isOnlyOne = failing.every((other) => other.challenge === challenge || other.challenge.item !== item);
      yield {
        id: item,
        message: `The challenge ${id} ${problem}`,
        detail: command ? `$ ${command}${assertion ? `\n${assertion}` : ""}` : undefined,
        hint: next ? `Fix the code so that it passes, then run \`${next}\`` : "Put it back as it was recorded",
        next,
        places: placesOfChallenge(challenge),
        earlierDecisions,
        offer: { ...CHALLENGE_OFFER, targets: [isOnlyOne ? item : id] },
      };
    }
  },
}, {
  code: "not-reviewed",
  severity: "error",
  summary: "With --require-review, each item has a challenge, which is a second test of its claim",
  why: "No script can tell that a test asks for less than its claim, but a second reader can. A challenge counts if " +
    "it found something to fix, or if it passes now and fails on the code before the work. For an item that was " +
    "finished with --already, --preserves or --check-only, it only has to pass. Blocked and attested items need " +
    "none",
  check: ({ unreviewed }) =>
    unreviewed.map(({ id, why }) => ({
      id,
      message: why
        ? `Its challenge confirms nothing, since it ${why}`
        : "It is green, and no second reader has checked its claim yet",
      hint: `Give a fresh agent the text of \`${reviewStep(id)}\`, or have lc start one with \`lc review -- <agent>\``,
      next: reviewStep(id),
    })),
}];
