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

/**
 * What the gate asks of the work, on a job and on a branch alike. Base is the code before the work, and head the code now.
 * 1. Does it pass now? Head's source with head's checks.
 * 2. Did it fail before? Base's source with head's checks.
 * 3. Do the old tests still pass? Head's source with base's checks.
 * 4. Is the code overfitted to its tests? Head's source is read, and broken on purpose.
 */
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
