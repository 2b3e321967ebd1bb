import { type Challenge, CHALLENGE_FAILS, namesOf } from "../../job/challenges.ts";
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
  lead: "If it asks for more than the claim says, put that on the record",
  question: "Does the claim ask for this?",
};

export const CHALLENGE_RULES: GateRule<ChallengesSeen>[] = [{
  code: CHALLENGE_FAILS,
  severity: "error",
  summary: "Each challenge, which is a second check of a claim, is as it was recorded and passes",
  why: "The worker's own test may ask for less than the claim does",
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
        hint: next ? `Deliver what it asks for, then run \`${next}\`` : "Put it back as it was recorded",
        next,
        places: namesOf(challenge).map((path) => ({ path })),
        earlierDecisions,
        offer: { ...CHALLENGE_OFFER, targets: [isOnlyOne ? item : id] },
      };
    }
  },
}, {
  code: "not-reviewed",
  severity: "error",
  summary: "With --require-review, each item that is not attested has a challenge",
  why: "No script can tell that a test asks for less than its claim, and a second reader can",
  check: ({ unreviewed }) =>
    unreviewed.map(({ id, why }) => ({
      id,
      message: why ? `Its challenge confirms nothing: it ${why}` : "Nobody else has checked this claim",
      hint: `Give a fresh agent the text of \`${reviewStep(id)}\`, or have lc start one with \`lc review -- <agent>\``,
      next: reviewStep(id),
    })),
}];
