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
export function passesOnBase({ run, onBase }: Pick<ComparedCheck, "run" | "onBase">): boolean {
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
    const asProof = `lc green ${shellQuote(id)} -- ${shellQuote(onBase.command)}`;
    const next = `lc green ${shellQuote(id)} --${excuse} <reason> -- <check>`;
    const hint = `Run \`${next}\` with a check that leaves out the new tests of other items. ` +
      `Only if this item's own test fails there is it a proof without that flag: \`${asProof}\``;
    return because(`on the code before the work, the check ${howItFailed(onBase)}`, hint, next);
  }
  if (excuse === "preserves") {
    return changed?.product.length === 0 ? because("no source file has changed", "Make the change first") : undefined;
  }
  const next = decideStep(`Why was ${id} red, if it already held?`, [id]);
  return unexplainedRed
    ? because("the item was red once, and no decision says why", `Run \`${next}\``, next)
    : undefined;
}

const neverRed = ({ checks }: BaseSeen, role: BaseRun["role"]): BaseRun[] =>
  checks.filter((check) => check.role === role && passesOnBase(check));

const FROZEN = "the frozen source, which is the code before the work";

const WAS_RED =
  ". It failed at `lc red`, so it has been weakened since, or it failed for another reason. It may also " +
  "be reading your tree and not the scratch tree, through an absolute path or an install that points there";

const GO_ON = "Have the command go on after a failure, as in `lc green --named -- <the suite without --bail>`";

export const FAILS_BEFORE_RULES: GateRule<BaseSeen>[] = [{
  code: "excuse-unfounded",
  severity: "error",
  summary: "An item that was finished with --already, --preserves or --check-only meets the condition of that flag",
  why: "These flags accept a proof that was never seen to fail, so the gate checks what it can. With --already, the " +
    "proof has to pass on the code before the work, and if the item was ever red, a decision has to say why. With " +
    "--preserves, the proof has to pass there too, and a source file has to have changed. With --check-only, a " +
    "check file has to have changed",
  *check({ checks }) {
    for (const check of checks) {
      const problem = check.proof && unfoundedExcuse(check.proof, check);
      if (problem) yield { id: check.id, ...problem, location: check.proof?.location };
    }
  },
}, {
  code: "never-red",
  severity: "error",
  summary: "Each item's proof fails on the code before the work",
  why: "A check that passes without the work says nothing about the work. The gate runs the proof on the old code " +
    "with the tests as they are now, so a test that was weakened after `lc red` is found too. For an item that `lc " +
    "amend` added, the old code is the code at that time. A doctest lives in its source file and so cannot be a " +
    "proof, and neither can a ticked box. For work that no check could fail on, `lc green` has --already, " +
    "--preserves and --check-only",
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
          hint: `${ownCheckHint(id)}. If nothing can check the work, declare the item with --manual`,
          location,
        };
        continue;
      }
      if (proof.named) {
        const [message, hint] = onBase?.unreached
          ? ["On the code before the work, the run ended before the tests named after it", GO_ON]
          : ["The tests named after it also pass on the code before the work", "Add one that fails without the work"];
        const own = `lc green ${shellQuote(id)} -- <check>`;
        yield { id, message, hint: `${hint}, or give the item a check of its own: \`${own}\``, location };
        continue;
      }
      yield {
        id,
        message: `The proof \`${shorten(command)}\` also passes on ${base?.name ?? FROZEN}${red ? WAS_RED : ""}`,
        hint: neverRedHint(id, command, changed?.scripts ?? []),
        location,
      };
    }
  },
}, {
  code: "oracle-never-red",
  severity: "error",
  summary: "The oracle fails on the code before the work",
  why: "An oracle that passes without the work does not check the work. A command that only has to keep passing " +
    "belongs in --suite. Where no item is said to have gone from red to green since `lc init`, this is only an " +
    "advisory warning",
  check: (seen) =>
    neverRed(seen, "oracle").map(({ run }) => ({
      message: `The oracle \`${shorten(run.command)}\` also passes on ${FROZEN}`,
      hint: "Have it run a test that fails without the work. A command that only has to keep passing is a --suite",
      // Where every item is an exception, nothing claims to have turned it green.
      ...!seen.claimsRed && { severity: "warning", advisory: true },
    })),
}, {
  code: "suite-never-red",
  severity: "warning",
  summary: "On a branch that changes code, the suite fails on the code before the work",
  why: "The gate runs the branch's tests on the old code. If they all pass there, no test shows what the branch " +
    "changes. That is as it should be for a refactor, so this is a warning unless you give --strict. It is not " +
    "reported for a branch that changes only tests, comments, docs, data, a version number, build files or the settings of a " +
    "tool",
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
        "Add a test that fails without the change. A refactor needs none",
      ];
    yield {
      message: `The suite also passes on the code before the work${message}`,
      hint,
      places: [{ item: "suite" }],
      offer: { targets: ["suite"] },
    };
  },
}];
