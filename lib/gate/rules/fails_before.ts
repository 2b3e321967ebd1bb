import { decideStep, ownCheckHint } from "../../ledger/next_step.ts";
import { howItFailed } from "../../proof/check_run.ts";
import { failedIds, holdsBut } from "../../proof/failures.ts";
import { neverRedHint } from "../../proof/never_red.ts";
import type { Draft } from "../../rule.ts";
import { shellQuote } from "../../shell.ts";
import { listSome, shorten } from "../../words.ts";
import type { Claim, PlannedProof } from "../plan.ts";
import type { GateRule } from "../rule.ts";
import type { ComparedCheck } from "./skipped_tests.ts";

/** The paths that changed since a check's base. */
export interface ChangedPaths {
  /** The source, less the documents that the items came from. */
  product: string[];
  checks: string[];
  /** The checks that would be source if `--fix` named them. */
  scripts: string[];
}

export interface BaseRun extends ComparedCheck {
  changed?: ChangedPaths;
  /** It passes on base only because the boxes that are ticked on head are ticked there too. */
  readsTicks?: boolean;
}

export interface BaseSeen {
  checks: BaseRun[];
  /** Some item is said to have gone from red to green since the freeze. */
  claimsRed: boolean;
  /** What a branch's suite is the proof of. */
  proves?: Claim;
  /** The source files whose new tests could not be given to base. */
  testsNotOnBase?: string[];
}

/** Whether base does no worse than head. */
export function passesOnBase({ run, onBase }: ComparedCheck): boolean {
  return onBase !== undefined && holdsBut(onBase, run.passed ? new Set() : failedIds(run));
}

/** Why an item's exception does not apply, as far as what changed and the run on base tell. */
export function unfoundedExcuse(
  { id, excuse, unexplainedRed }: PlannedProof,
  { changed, onBase }: Pick<BaseRun, "changed" | "onBase">,
): Draft | undefined {
  const because = (cause: string, hint: string, next?: string): Draft => (
    { message: `--${excuse} does not hold: ${cause}`, hint, next }
  );
  if (!excuse) return undefined;
  if (excuse === "check-only") {
    return changed?.checks.length === 0 ? because("no check file has changed", "Write the test first") : undefined;
  }
  if (onBase && !onBase.passed) {
    const next = `lc green ${shellQuote(id)} -- ${shellQuote(onBase.command)}`;
    const hint = `Run \`${next}\`: a check that fails there needs no excuse`;
    return because(`on the frozen source the check ${howItFailed(onBase)}`, hint, next);
  }
  if (excuse === "preserves") {
    return changed?.product.length === 0 ? because("no source file has changed", "Make the change first") : undefined;
  }
  const next = decideStep(`Why was ${id} red, if it already held?`, [id]);
  return unexplainedRed ? because("it was seen red, and no decision says why", `Run \`${next}\``, next) : undefined;
}

const neverRed = ({ checks }: BaseSeen, role: BaseRun["role"]): BaseRun[] =>
  checks.filter((check) => check.role === role && passesOnBase(check));

const WAS_RED = ". It was recorded red, so it has been weakened since, was red for another reason, or may be reading " +
  "your tree and not the scratch tree, through an absolute path or an install that points there";

const GO_ON = "Have the command go on after a failure, as in `lc green --named -- <the suite without --bail>`";

export const FAILS_BEFORE_RULES: GateRule<BaseSeen>[] = [{
  code: "excuse-unfounded",
  severity: "error",
  summary: "What --already, --preserves or --check-only says is so",
  why: "Each is an exception with a condition that the gate can check",
  *check({ checks }) {
    for (const check of checks) {
      const problem = check.proof && unfoundedExcuse(check.proof, check);
      if (problem) yield { id: check.id, ...problem, location: check.proof?.location };
    }
  },
}, {
  code: "never-red",
  severity: "error",
  summary: "Question 2: a proof does not pass on the frozen source with today's checks",
  why: "A check that passes without the change says nothing about the change. This stops weakened and empty tests",
  *check(seen) {
    for (const { proof, changed, readsTicks, onBase } of neverRed(seen, "proof")) {
      if (!proof || (proof.excuse && !readsTicks)) continue;
      const { id, command, base, red, location } = proof;
      if (readsTicks) {
        const message = `The proof \`${
          shorten(command)
        }\` passes only because a box in the plan is ticked, and a tick is no proof`;
        yield {
          id,
          message,
          hint: `${ownCheckHint(id)}. Work that nothing can check is declared with --manual`,
          location,
        };
        continue;
      }
      if (proof.named) {
        const [message, hint] = onBase?.unreached
          ? ["On the frozen source, the run ended before the tests named after it", GO_ON]
          : ["The tests named after it also pass on the frozen source", "Add one that fails without the work"];
        const own = `lc green ${shellQuote(id)} -- <check>`;
        yield { id, message, hint: `${hint}, or give the item a check of its own: \`${own}\``, location };
        continue;
      }
      yield {
        id,
        message: `The proof \`${shorten(command)}\` also passes on ${base?.name ?? "the frozen source"}${
          red ? WAS_RED : ""
        }`,
        hint: neverRedHint(id, command, changed?.scripts ?? []),
        location,
      };
    }
  },
}, {
  code: "oracle-never-red",
  severity: "error",
  summary: "Question 2: the oracle does not pass on the frozen source with today's checks",
  why: "Then it is no check of the finished work. A command that only has to stay green is a suite",
  check: (seen) =>
    neverRed(seen, "oracle").map(({ run }) => ({
      message: `The oracle \`${shorten(run.command)}\` also passes on the frozen source`,
      hint:
        "Add a test that it runs and that fails without the work. A command that only has to stay green is a --suite",
      // Where every item is an exception, nothing claims to have turned it green.
      ...!seen.claimsRed && { severity: "warning", advisory: true },
    })),
}, {
  code: "suite-never-red",
  severity: "warning",
  summary: "On a branch that changes code, the suite does not pass on the old source",
  why: "Otherwise no test shows the change. That is right for a refactor, and fails under --strict",
  *check(seen) {
    const { proves, testsNotOnBase = [] } = seen;
    if (proves?.changesNoCode || neverRed(seen, "suite").length === 0) return;
    const [message, hint] = testsNotOnBase.length > 0
      ? [
        `, which lacks the new tests inside ${listSome(testsNotOnBase)}, so no test was seen to fail`,
        "A doctest, or a test inside a new source file, cannot run without that file. " +
        "Add a test in a test file, such as one in tests/, that fails without the change",
      ]
      : [
        ", so no test shows what this branch changes",
        "Add a test that fails without the change. For a refactor this is as it should be",
      ];
    yield {
      message: `The suite also passes on the old source${message}`,
      hint,
      places: [{ item: "suite" }],
      offer: { targets: ["suite"] },
    };
  },
}];
