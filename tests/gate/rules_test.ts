import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { EDIT_RULES } from "../../lib/capsule/edit/rules.ts";
import { GATE_RULES } from "../../lib/gate/rules/all.ts";
import { auditChecks, loadedChecks } from "../../lib/gate/stages/audit_checks.ts";
import { recordedChallenges } from "../../lib/gate/stages/challenges.ts";
import { baseHistory } from "../../lib/gate/stages/base_history.ts";
import { editedInstructions } from "../../lib/gate/stages/edited_instructions.ts";
import { claimsMatch, codeRun, readingProofs } from "../../lib/gate/stages/evidence.ts";
import { noExceptions, unusedWaivers } from "../../lib/gate/stages/exceptions.ts";
import { ownTests, proofsFailBefore, proofsRanTests, wholeFailsBefore } from "../../lib/gate/stages/fails_before.ts";
import { flakyOnHead } from "../../lib/gate/stages/flaky.ts";
import { mutation } from "../../lib/gate/stages/mutation.ts";
import { hollowTests, notOverfitted } from "../../lib/gate/stages/not_overfitted.ts";
import { oldTestsPass } from "../../lib/gate/stages/old_tests_pass.ts";
import { flagOracle, passesNow } from "../../lib/gate/stages/passes_now.ts";
import { readWork } from "../../lib/gate/stages/read_work.ts";
import { recordedRed } from "../../lib/gate/stages/recorded_red.ts";
import { restoredOracle } from "../../lib/gate/stages/restored_oracle.ts";
import { baseMissing, setup } from "../../lib/gate/stages/scratch_ready.ts";
import { seal } from "../../lib/gate/stages/seal.ts";
import { sourceDocument } from "../../lib/gate/stages/source_document.ts";
import { loosenedChecks, removedTests, weakTests } from "../../lib/gate/stages/weakened_checks.ts";
import { testsIn } from "../../lib/test_quality/tests_in.ts";
import { Program } from "../../lib/code/program.ts";
import { mutantsIn } from "../../lib/fitted/mutants.ts";
import { tornLine } from "../../lib/ledger/rules/torn_line.ts";
import { judge } from "../../lib/rule.ts";
import { FIXTURES, REPOSITORY } from "../support/project.ts";
import { GREEN, proof, RED, run, testCase } from "./seen.ts";

const onHead = (fields) => ({ mode: "done", hasContract: true, proofs: [], ...fields });
const compared = (fields) => ({ role: "proof", id: "T1", proof: proof(), run: GREEN, onBase: RED, ...fields });
const onBase = (fields) => ({ checks: [compared(fields)], claimsRed: true });
const proven = (id, ...names) => ({
  ...proof({ id }),
  run: GREEN,
  onBase: run(...names.map((name) => testCase(name))),
});
const overfit = (
  code,
) => [notOverfitted, { overfits: [{ code, id: "T1", message: "", location: "post.py:2" }], unread: [] }];
const NO_FAILURES = { failed: new Set(), summary: true };
const [MUTANT] = mutantsIn(await Program.of("post.py", "def fee(grams):\n    return grams * 3\n"));
const TESTS = await Program.of("test_post.py", "def test_fee():\n    assert fee(3)\n");
const [TEST] = testsIn(TESTS, [TESTS.root]);
const { program, span } = MUTANT;
const [code] = program.functions;
const ofClaims = (fields) => [claimsMatch, { placeholders: [], unmatched: [], unused: [], ...fields }];

/** For each code, its stage and what that has to see to find it and nothing else. */
const TRIPPED_BY = {
  "seal-broken": [seal, { seal: "a", broken: "it was edited", pin: { seal: "b", problem: "never" } }],
  "seal-differs": [seal, { seal: "a", pin: { seal: "b", problem: "never" } }],
  "source-gained": [sourceDocument, {
    unreadable: [],
    falseTicks: [],
    gained: [{ claim: "Print", freeId: "T4", src: "PLAN.md:4" }],
  }],
  "source-unreadable": [sourceDocument, { unreadable: ["PLAN.md is gone"], gained: [], falseTicks: [] }],
  "false-tick": [sourceDocument, { unreadable: [], gained: [], falseTicks: [{ id: "T1", src: "PLAN.md:3" }] }],
  "audit-regressed": [auditChecks, [{ id: "R1", claim: "Zones start at one", run: RED }]],
  "check-not-loaded": [loadedChecks, [{ id: "R1", run: RED }]],
  "frozen-source-missing": [baseMissing, { message: "It is not here", hint: "Fetch it" }],
  "frozen-source-at-risk": [baseHistory, { risk: { message: "It is not on main", hint: "Tag it" } }],
  "setup-failed": [setup, { run: RED, advice: "" }],
  "strict-exception": [noExceptions, [{ kind: "blocked", id: "T1", message: "" }]],
  "waiver-unused": [unusedWaivers, [{ target: "gone.py", grant: "--waive" }]],
  "proof-failed": [passesNow, onHead({ proofs: [{ proof: proof(), run: RED }], oracle: { run: RED } })],
  "fails-in-scratch": [passesNow, onHead({ proofs: [{ proof: proof(), run: RED, failsOnlyInScratch: true }] })],
  "verdict-disagrees": [
    passesNow,
    onHead({ mode: "known", proofs: [{ proof: proof({ verdict: "FAIL" }), run: GREEN }] }),
  ],
  "oracle-failed": [passesNow, onHead({ oracle: { run: RED } })],
  "suite-failed": [passesNow, onHead({ suite: { run: RED, baseline: NO_FAILURES } })],
  "flaky": [flakyOnHead, [{ where: "today's source", failed: RED, tests: [testCase("a")], isOld: true }]],
  "no-op-oracle": [flagOracle, onHead({ oracle: { run: GREEN }, noOp: "it cannot fail" })],
  "tests-dodged": [proofsRanTests, {
    checks: [compared({ run: run(testCase("a", "skipped"), testCase("b", "passed")) })],
    changedSource: [],
    raisingSkips: [],
  }],
  "excuse-unfounded": [proofsFailBefore, onBase({ proof: proof({ excuse: "already" }) })],
  "never-red": [proofsFailBefore, onBase({ onBase: GREEN })],
  "oracle-never-red": [wholeFailsBefore, onBase({ role: "oracle", proof: undefined, onBase: GREEN })],
  "suite-never-red": [wholeFailsBefore, onBase({ role: "suite", proof: undefined, onBase: GREEN })],
  "same-failing-tests": [ownTests, [proven("T1", "a"), proven("T2", "a")]],
  "no-test-of-its-own": [ownTests, [proven("T1", "a"), proven("T2", "b"), proven("T3", "a", "b")]],
  "no-red": [recordedRed, [{ ...proof(), editedChecks: [] }]],
  "old-checks-broken": [oldTestsPass, {
    role: "suite",
    restored: {
      run: RED,
      regressions: { tests: [testCase("a")], unnamed: 0, unexplained: false },
      suspects: [],
      toWaive: [],
    },
  }],
  "oracle-bent": [restoredOracle, {
    failure: { run: RED, tests: [], circumstance: "With a.sh as frozen", suspects: ["a.sh"] },
  }],
  "fitted-branch": overfit("fitted-branch"),
  "fitted-table": overfit("fitted-table"),
  "fitted-constant": overfit("fitted-constant"),
  "asks-if-under-test": overfit("asks-if-under-test"),
  "reads-test-data": overfit("reads-test-data"),
  "new-test-settings": [oldTestsPass, { role: "suite", keptSettings: ["pyproject.toml"] }],
  "test-removed": [removedTests, { lost: [{ test: TEST, how: "gone" }] }],
  "check-loosened": [loosenedChecks, [{ path: "mypy.ini", what: "strict is gone" }]],
  "weak-test": [weakTests, [{ id: "T1", tests: [{ test: TEST, assertions: [] }], strengths: ["truth"] }]],
  "equals-anything": overfit("equals-anything"),
  "hollow-test": [hollowTests, [{
    item: { id: "T1", proof: "pytest" },
    survived: [{ name: "fee", location: "post.py:1" }],
  }]],
  "no-fault-noticed": [mutation, [{ id: "T1", killed: 0, survivors: [], noneKilled: [MUTANT] }]],
  "fault-survived": [mutation, [{ id: "T1", killed: 1, survivors: [MUTANT] }]],
  "not-examined": [readWork, { unread: [{ location: "long.py", reason: "it is too long" }] }],
  ...Object.fromEntries(EDIT_RULES.map(({ code }) => [
    code,
    [editedInstructions, { losses: [{ code, path: "SKILL.md", message: "", was: [], now: [] }] }],
  ])),
  "placeholder": ofClaims({
    placeholders: [{ admission: { program, span, kind: "throw" }, id: "T1", isFinished: true }],
  }),
  "claim-unmatched": ofClaims({ unmatched: [{ id: "T1", problem: "no-file", text: "card.py" }] }),
  "unused-code": ofClaims({ unused: [{ program, code }] }),
  "untested-code": [codeRun, [{ program, span, name: "fee" }]],
  "proof-only-reads": [readingProofs, [{ id: "T1", command: "grep -q fee post.py", paths: ["post.py"] }]],
  "challenge-fails": [recordedChallenges, {
    failing: [{ challenge: { id: "C-1", item: "T1", command: "t", files: [] }, problem: "exited 1", assertion: "" }],
    unreviewed: [],
  }],
  "not-reviewed": [recordedChallenges, { failing: [], unreviewed: [{ id: "T1" }] }],
  "torn-line": [{ rules: [tornLine] }, { torn: ["verdicts.jsonl:3"] }],
};

for (const [code, [{ rules }, seen]] of Object.entries(TRIPPED_BY)) {
  Deno.test(`${code} is tripped alone`, () => {
    const findings = judge(rules, seen);
    assert.deepEqual(findings.map(({ code }) => code), [code]);
    assert.ok(findings[0].hint.includes(findings[0].next ?? ""), "The next command is the hint's own");
  });
}

Deno.test("every code of the gate is listed once, and has a case here or a red ledger", () => {
  const ledgers = readdirSync(`${FIXTURES}/ledger/red`).map((name) => name.replace(/\.json$/, ""));
  assert.deepEqual(GATE_RULES.map(({ code }) => code).sort(), [...Object.keys(TRIPPED_BY), ...ledgers].sort());
});

Deno.test("every rule of every stage is in the list that lc explain reads", async () => {
  const files = readdirSync(`${REPOSITORY}/lib/gate/stages`);
  const exported = (await Promise.all(files.map((name) => import(`../../lib/gate/stages/${name}`)))).flatMap(
    Object.values,
  );
  const codes = new Set(exported.flatMap(({ rules = [] }) => rules).map(({ code }) => code));
  assert.deepEqual([...codes].sort(), GATE_RULES.map(({ code }) => code).sort());
});
