// This folder has the gate's rules, which are pure functions from what a stage saw to findings.
import { LEDGER_RULES } from "../../ledger/rules.ts";
import type { GateRuleInfo } from "../rule.ts";
import { auditRegressed, checkNotLoaded } from "./audit_checks.ts";
import { CHALLENGE_RULES } from "./challenges.ts";
import { EDITED_INSTRUCTIONS_RULES } from "./edited_instructions.ts";
import { CLAIM_RULES, proofOnlyReads, untestedCode } from "./evidence.ts";
import { strictException, waiverUnused } from "./exceptions.ts";
import { FAILS_BEFORE_RULES } from "./fails_before.ts";
import { flakyTest } from "./flaky.ts";
import { hollowTest, MUTATION_RULES, notExamined, OVERFITTING_RULES } from "./not_overfitted.ts";
import { newTestSettings, OLD_CHECKS_BROKEN, oracleBent } from "./old_tests_pass.ts";
import { noOpOracle, PASSES_NOW_RULES } from "./passes_now.ts";
import { noRed } from "./recorded_red.ts";
import { frozenSourceMissing, setupFailed } from "./scratch_ready.ts";
import { frozenSourceAtRisk, SEAL_RULES } from "./seal.ts";
import { SHARED_TESTS_RULES } from "./shared_tests.ts";
import { SOURCE_DOCUMENT_RULES } from "./source_document.ts";
import { checkLoosened, testRemoved, weakTest } from "./weakened_checks.ts";

/** Every code that the gate can report, once, grouped as `docs/rules.md` lists them. */
export const GATE_RULE_GROUPS: readonly { title: string; rules: readonly GateRuleInfo[] }[] = [
  {
    title: "The seal, the source and exceptions",
    rules: [
      ...SEAL_RULES,
      ...SOURCE_DOCUMENT_RULES,
      frozenSourceMissing,
      frozenSourceAtRisk,
      setupFailed,
      strictException,
      waiverUnused,
    ],
  },
  {
    title: "Question 1: does it pass now?",
    rules: [...PASSES_NOW_RULES, noOpOracle, flakyTest, checkNotLoaded, auditRegressed],
  },
  { title: "Question 2: did it fail before the work?", rules: [...FAILS_BEFORE_RULES, ...SHARED_TESTS_RULES, noRed] },
  { title: "Question 3: do the old tests still pass?", rules: [OLD_CHECKS_BROKEN, oracleBent, newTestSettings] },
  { title: "Tests and checks that ask too little", rules: [testRemoved, checkLoosened, weakTest] },
  {
    title: "Question 4: is the code overfitted to its tests?",
    rules: [...OVERFITTING_RULES, hollowTest, ...MUTATION_RULES, notExamined],
  },
  { title: "Edits to skills and commands, which are errors in `lc verify --base`", rules: EDITED_INSTRUCTIONS_RULES },
  { title: "Evidence: is the claim delivered?", rules: [...CLAIM_RULES, proofOnlyReads, untestedCode] },
  { title: "A second check", rules: CHALLENGE_RULES },
  { title: "Records and the board", rules: LEDGER_RULES },
];

export const GATE_RULES: readonly GateRuleInfo[] = GATE_RULE_GROUPS.flatMap(({ rules }) => rules);
