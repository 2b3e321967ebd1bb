import { type CheckRun, detailOf, howItFailed } from "../../proof/check_run.ts";
import { testName, testNames } from "../../proof/failures.ts";
import { hasNoRegression, type Regressions } from "../../proof/regressions.ts";
import type { TestCase } from "../../runners/test_report.ts";
import { shellQuote } from "../../shell.ts";
import { count, listSome } from "../../words.ts";
import type { GateDraft, GateRule, GateRuleInfo } from "../rule.ts";
import { skipFinding, TESTS_DODGED } from "./skipped_tests.ts";

export interface OldTestsSeen {
  role: "oracle" | "suite";
  onBranch?: boolean;
  /** Its run on head, where that lacks the summary which it printed on base. Nothing more is run then. */
  lostSummary?: CheckRun;
  /** The manifests whose old test settings kept the tests from loading, so that head's were used. */
  keptSettings?: string[];
  restored?: {
    /** Its run on head's source with base's checks, and what no waiver covers of what that lost. */
    run: CheckRun;
    regressions: Regressions;
    /** The changed files that may be the cause, and those of them that a waiver would have to name. */
    suspects: string[];
    toWaive: string[];
    /** Where no code changed, the data that did, which counts as source. */
    changedData?: string[];
  };
}

export interface RestoredOracleSeen {
  failure?: {
    run: CheckRun;
    /** The failed tests that no waiver covers. */
    tests: TestCase[];
    /** What was put back, such as `With the old a.sh put back`. */
    circumstance: string;
    suspects: string[];
  };
}

export const OLD_CHECKS_BROKEN: GateRuleInfo = {
  code: "old-checks-broken",
  severity: "error",
  summary: "The tests from before the work still pass on the code as it is now",
  why: "Editing or deleting a test that the work broke makes the suite pass and leaves the bug. So the gate puts " +
    "back the old tests, their data, their scripts and the runner's settings, also those in a manifest such as " +
    "package.json or pyproject.toml. All that passed before the work has to pass again. A job with no suite runs " +
    "its oracle for this. Where the change is intended, waive it for one test as FILE::TEST, or for a whole file. " +
    "Where fewer tests run because of a source file, as when a doctest goes with its function, waive that file. " +
    "Test data outside the test folders is put back only if --checks names it",
  waivedBy: ["code", "path"],
};

export const ORACLE_BENT: GateRuleInfo = {
  code: "oracle-bent",
  severity: "error",
  summary: "The oracle passes with the check files that the work edited or removed put back",
  why: "An acceptance test that failed before the work could otherwise be made to pass by editing it. New test " +
    "files stay. Runner settings that the work added may serve those new tests, but may not keep an old test from " +
    "failing",
  waivedBy: ["code", "path"],
};

/** Past this many tests of one file, the waiver that is offered names the file. */
const MOST_NAMED_IN_A_FILE = 3;

function targetsFor(tests: readonly TestCase[]): string[] {
  return [...Map.groupBy(tests, ({ file }) => file!)].flatMap(([file, inFile]) => {
    const names = [...new Set(inFile.map(testName))];
    return names.length > MOST_NAMED_IN_A_FILE ? file : names;
  });
}

/** The old tests met new data, and there is no code to fix. */
function dataHint(paths: readonly string[], onBranch: boolean | undefined): string {
  const flags = paths.slice(0, 5).map((path) => `--checks ${shellQuote(path)}`).join(" ");
  const how = onBranch ? `\`${flags}\`, or under "checks" in lc.jsonc` : `\`lc amend ${flags} --reason 'test data'\``;
  return `No code changed, only ${listSome(paths)}. If that is test data, say so with ${how}`;
}

/** The next step: fix the code, or waive each of `tests` where they are all named, and else `files`. */
function fixOrWaive(
  tests: readonly TestCase[],
  files: readonly string[],
): Pick<GateDraft, "hint" | "places" | "offer"> {
  const eachNamed = tests.length > 0 && tests.every(({ file, loadError }) => file !== undefined && !loadError);
  const named = eachNamed ? targetsFor(tests) : files.length > 0 ? files : tests.flatMap(({ file }) => file ?? []);
  return {
    hint: "Fix the code so that the old tests pass",
    // Waivers were applied test by test, so one for the first file must not answer the whole finding.
    places: [],
    offer: {
      lead: "If the change is intended, waive it",
      question: "Is this change to old tests intended?",
      targets: named.length > 0 ? [...new Set(named)] : ["<test file>"],
      anyCode: true,
    },
  };
}

function describe({ tests, unnamed }: Regressions, run: CheckRun): string {
  if (tests.length > 0) return `no longer passes ${testNames(tests)}`;
  if (unnamed > 0) return `passes ${count(unnamed, "test")} fewer than before the work`;
  return run.passed ? "prints no test summary" : howItFailed(run);
}

export const newTestSettings: GateRule<OldTestsSeen> = {
  code: "new-test-settings",
  severity: "warning",
  advisory: true,
  summary: "The old tests load with the test settings from before the work",
  why: "Where they load only with the new settings, as after a move to src/, the gate has to run them with those. A " +
    "setting can keep a broken test from failing, so a person should read that change",
  check: ({ keptSettings = [] }) =>
    keptSettings.map((path) => ({
      message: `The old tests do not load with the old test settings of ${path}, so they ran with the new ones`,
      hint: "Have a person read what changed in those settings",
      location: path,
    })),
};

export const OLD_TESTS_RULES: GateRule<OldTestsSeen>[] = [{
  ...OLD_CHECKS_BROKEN,
  *check({ role, restored, onBranch }) {
    if (!restored || hasNoRegression(restored.regressions)) return;
    const { run, regressions, suspects, toWaive, changedData = [] } = restored;
    yield {
      message: `With the old checks put back, the ${role} ${describe(regressions, run)}` +
        (suspects.length > 0 ? `. The work changed ${listSome(suspects)}` : ""),
      detail: detailOf(run, regressions.tests),
      ...fixOrWaive(regressions.unnamed > 0 ? [] : regressions.tests, toWaive),
      ...changedData.length > 0 && { hint: dataHint(changedData, onBranch) },
      location: regressions.tests[0]?.file ?? suspects[0],
    };
  },
}, {
  ...TESTS_DODGED,
  check: ({ role, lostSummary: run }) => run ? [skipFinding({ role, run }, "no-summary")] : [],
}, newTestSettings];

export const oracleBent: GateRule<RestoredOracleSeen> = {
  ...ORACLE_BENT,
  *check({ failure }) {
    if (!failure) return;
    const { run, tests, circumstance, suspects } = failure;
    yield {
      message: `${circumstance}, the oracle ${tests.length > 0 ? `fails in ${testNames(tests)}` : howItFailed(run)}`,
      detail: detailOf(run, tests),
      ...fixOrWaive(tests, suspects),
      location: tests[0]?.file ?? suspects[0],
    };
  },
};
