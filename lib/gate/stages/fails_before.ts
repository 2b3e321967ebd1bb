// Question 2: could it have failed? Base's source with head's checks.
import { withTestsThatBaseLacks } from "../../branch/source_tests.ts";
import { changedSource, splitChanges } from "../../proof/changes.ts";
import { hasSummary, observed } from "../../proof/check_run.ts";
import { inlineTestEdits, withChecksOf } from "../../proof/overlay.ts";
import type { Claim, CommandPlan, Scratch } from "../plan.ts";
import {
  type BaseRun,
  type BaseSeen,
  type ChangedPaths,
  FAILS_BEFORE_RULES,
  passesOnBase,
  unfoundedExcuse,
} from "../rules/fails_before.ts";
import { suiteState } from "../rules/passes_now.ts";
import { type Proven, SHARED_TESTS_RULES, twinsAmong } from "../rules/shared_tests.ts";
import {
  type ComparedCheck,
  type HeldCheck,
  howTestsWereSkipped,
  testsDodged,
  type TestsRanSeen,
} from "../rules/skipped_tests.ts";
import { type Earlier, type Notes, type Stage, withoutErrors } from "../stage.ts";
import { passesNow } from "./passes_now.ts";
import { passesOnTicks } from "./reads_ticks.ts";

const RAISES_SKIP = /\b(SkipTest|skipTest|pytest\.(skip|xfail|importorskip))\b/g;

const baseOf = ({ proof }: HeldCheck, { base }: Scratch): string => proof?.base?.tree ?? base;

/** The tree on which a check has to fail: the source of its base, with head's checks. */
export async function treeForRed(scratch: Scratch, check: HeldCheck): Promise<string> {
  const { runner: { trees }, checkFiles, head } = scratch;
  const tree = await withChecksOf(trees, checkFiles.head, head, baseOf(check, scratch));
  // A job's proof can name an inline test, and fails where that is absent. A branch's suite would pass without it.
  return check.role === "suite"
    ? trees.compose(tree, await inlineTestEdits(trees, checkFiles.head, head, tree, { ofNewFiles: true }))
    : tree;
}

async function runOnBase(scratch: Scratch, checks: readonly HeldCheck[]): Promise<ComparedCheck[]> {
  const compared = new Map<HeldCheck, ComparedCheck>();
  // A test that is itself the deliverable has nothing to fail on.
  const asked = checks.filter(({ proof }) => proof?.excuse !== "check-only" && !proof?.redStands);
  for (const group of Map.groupBy(asked, (check) => baseOf(check, scratch)).values()) {
    const runs = await scratch.runner.run(
      await treeForRed(scratch, group[0]!),
      group.map(({ id, role, run }) => ({
        command: run.command,
        label: `Question 2, ${id ?? `the ${role}`}`,
        cutOffBy: run,
      })),
    );
    group.forEach((check, at) => compared.set(check, { ...check, onBase: runs[at] }));
  }
  return checks.map((check) => compared.get(check) ?? check);
}

/**
 * Marks the checks whose summary is gone only because the suite never prints one when it passes, as it shows on base
 * with base's tests. That speaks for the suite itself, and for a check that is the suite with more arguments.
 */
async function withWrappers(plan: CommandPlan, checks: ComparedCheck[]): Promise<ComparedCheck[]> {
  const { scratch, suiteAtFreeze, suite = plan.suiteNotRun } = plan;
  const mayBeWrapped = (check: ComparedCheck): boolean =>
    suite !== undefined && !hasSummary(check.run) && howTestsWereSkipped(check) === "no-summary" &&
    `${check.run.command} `.startsWith(`${suite} `) && !/[;&|>]/.test(check.run.command.slice(suite.length));
  if (suite === undefined || !checks.some(mayBeWrapped)) return checks;
  const onBase = await scratch?.runner.runOne(scratch.base, { command: suite, label: "The code before the work" });
  const isWrapper = onBase ? onBase.passed && !hasSummary(onBase) : suiteAtFreeze?.summary === false;
  return checks.map((check) => isWrapper && mayBeWrapped(check) ? { ...check, printsOnlyFailures: true } : check);
}

async function observeOnBase(plan: CommandPlan, held: HeldCheck[]): Promise<TestsRanSeen | undefined> {
  const { scratch } = plan;
  if (held.length === 0) return undefined;
  if (!scratch) return { checks: await withWrappers(plan, held), changedSource: [], raisingSkips: [] };
  const { runner: { trees }, checkFiles, base, head } = scratch;
  const changed = await changedSource(trees, checkFiles, base, head);
  const python = held.some(({ run }) => run.report.skipped > 0) ? changed.filter((path) => path.endsWith(".py")) : [];
  const [before, after] = await Promise.all([trees.read(base, python), trees.read(head, python)]);
  const skips = (text = ""): number => text.match(RAISES_SKIP)?.length ?? 0;
  return {
    checks: await withWrappers(plan, await runOnBase(scratch, held)),
    changedSource: changed,
    raisingSkips: python.filter((path) => skips(after.get(path)) > skips(before.get(path))),
  };
}

/** Did each proof that passes run the tests which fail on base? */
export const proofsRanTests: Stage<CommandPlan, TestsRanSeen> = {
  observe(plan, earlier) {
    const passing = earlier.seenBy(passesNow)?.proofs.filter(({ run }) => run.passed) ?? [];
    return observeOnBase(plan, passing.map(({ proof, run }) => ({ role: "proof", id: proof.id, proof, run })));
  },
  rules: [testsDodged],
  note: ({ checks }) => ({
    items: checks.flatMap(({ id, onBase }) => id && onBase ? [{ id, runs: [observed("frozen", onBase)] }] : []),
  }),
};

async function changedSince(scratch: Scratch, base: string): Promise<ChangedPaths> {
  const { runner, checkFiles, head } = scratch;
  const { product, checks } = await splitChanges(runner.trees, checkFiles, base, head);
  return { product, checks, scripts: checks.filter(checkFiles.mayBeDeliverable) };
}

/** Does each proof fail on base, or else hold to its exception? */
export const proofsFailBefore: Stage<CommandPlan, BaseSeen> = {
  async observe({ scratch }, earlier) {
    const checks: BaseRun[] = [];
    const changes = new Map<string, ChangedPaths>();
    for (const check of withoutErrors(earlier.seenBy(proofsRanTests)?.checks ?? [], earlier)) {
      const base = scratch && baseOf(check, scratch);
      if (base && !changes.has(base)) changes.set(base, await changedSince(scratch, base));
      const readsTicks = base !== undefined && await passesOnTicks(scratch!, check, base);
      checks.push({ ...check, readsTicks, changed: base === undefined ? undefined : changes.get(base) });
    }
    return { checks, claimsRed: false };
  },
  rules: FAILS_BEFORE_RULES,
  note: ({ checks }) => ({
    items: checks.flatMap((check) =>
      check.proof?.excuse && !check.readsTicks && !unfoundedExcuse(check.proof, check)
        ? [{ id: check.proof.id, basis: check.proof.excuse }]
        : []
    ),
  }),
};

/** Is each proof red in tests of its own? */
export const ownTests: Stage<CommandPlan, Proven[]> = {
  observe: (_plan, earlier) =>
    // A waiver may let a skipped test through, and still nobody has seen it go green.
    withoutErrors(earlier.seenBy(proofsFailBefore)?.checks ?? [], earlier).filter((check) =>
      !howTestsWereSkipped(check)
    ).flatMap(
      ({ proof, run, onBase }) => proof && !proof.excuse && onBase ? [{ ...proof, run, onBase }] : [],
    ),
  rules: SHARED_TESTS_RULES,
  note(proven) {
    const twins = twinsAmong(proven);
    return { items: proven.filter((item) => !twins.has(item)).map(({ id }) => ({ id, basis: "red-green" })) };
  },
};

/** The check that only the whole work turns green: a job's oracle, or a branch's suite. */
function wholeCheck({ suiteProves }: CommandPlan, earlier: Earlier): HeldCheck[] {
  const { oracle, suite } = earlier.seenBy(passesNow) ?? {};
  if (suiteProves) return suite && suiteState(suite) === "holds" ? [{ role: "suite", run: suite.run }] : [];
  // A proof that cannot fail, or that leaves tests out, would be found again in the oracle.
  const repeats = earlier.errors.some(({ code }) => code === "never-red" || code === "tests-dodged");
  return oracle?.run.passed && !repeats ? [{ role: "oracle", run: oracle.run }] : [];
}

export const wholeRanTests: Stage<CommandPlan, TestsRanSeen & { proves?: Claim }> = {
  async observe(plan, earlier) {
    const seen = await observeOnBase(plan, wholeCheck(plan, earlier));
    return seen && { ...seen, proves: plan.suiteProves };
  },
  rules: [testsDodged],
  note({ checks: [check], proves }): Notes {
    if (!check?.onBase) return {};
    const onBase = observed("frozen", check.onBase);
    return proves
      ? { items: [{ id: proves.id, runs: [observed("today", check.run), onBase] }] }
      : { checks: [{ name: "oracle", run: onBase }] };
  },
};

export const wholeFailsBefore: Stage<CommandPlan, BaseSeen & { proves?: Claim }> = {
  async observe({ scratch }, earlier) {
    const seen = earlier.seenBy(wholeRanTests);
    if (!seen || earlier.errors.some(({ code }) => code === "tests-dodged")) return undefined;
    const claimsRed = withoutErrors(earlier.seenBy(ownTests) ?? [], earlier).some(({ base }) => !base);
    const { checks, proves } = seen;
    const testsNotOnBase = scratch && proves && checks.some(passesOnBase)
      ? await withTestsThatBaseLacks(scratch.runner.trees, scratch, proves.fix)
      : [];
    return { checks, claimsRed, proves, testsNotOnBase };
  },
  rules: FAILS_BEFORE_RULES,
  note({ checks, proves }): Notes {
    if (!proves || checks.some(howTestsWereSkipped)) return {};
    return checks.some(passesOnBase)
      ? { remarks: ["never seen red"] }
      : { items: [{ id: proves.id, basis: "red-green" }] };
  },
};
