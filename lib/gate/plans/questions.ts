import type { ScratchPlan } from "../plan.ts";
import type { Stage } from "../stage.ts";
import { claimsMatch, codeRun, readingProofs } from "../stages/evidence.ts";
import { ownTests, proofsFailBefore, proofsRanTests, wholeFailsBefore, wholeRanTests } from "../stages/fails_before.ts";
import { flakyOldTests, flakyOnBase, flakyOnHead } from "../stages/flaky.ts";
import { mutation } from "../stages/mutation.ts";
import { hollowTests, notOverfitted } from "../stages/not_overfitted.ts";
import { oldTestsPass } from "../stages/old_tests_pass.ts";
import { passesNow } from "../stages/passes_now.ts";
import { readWork } from "../stages/read_work.ts";
import { restoredOracle } from "../stages/restored_oracle.ts";
import { scriptsAsFix, setup } from "../stages/scratch_ready.ts";
import { loosenedChecks, removedTests, skippedNewTests, weakTests } from "../stages/weakened_checks.ts";
import { watchedRuns } from "../stages/watched_runs.ts";

/** What the gate asks of the work, on a job and on a branch alike. */
export const QUESTIONS: readonly Stage<ScratchPlan>[] = [
  scriptsAsFix,
  setup,
  passesNow,
  flakyOnHead,
  proofsRanTests,
  proofsFailBefore,
  ownTests,
  wholeRanTests,
  wholeFailsBefore,
  oldTestsPass,
  restoredOracle,
  flakyOldTests,
  removedTests,
  loosenedChecks,
  readWork,
  notOverfitted,
  hollowTests,
  weakTests,
  skippedNewTests,
  watchedRuns,
  flakyOnBase,
  claimsMatch,
  readingProofs,
  codeRun,
  mutation,
];
