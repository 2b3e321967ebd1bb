import type { LedgerRule } from "./rule.ts";
import { badCitation } from "./rules/bad_citation.ts";
import { badClaim } from "./rules/bad_claim.ts";
import { badMessage } from "./rules/bad_message.ts";
import { badSupersedes } from "./rules/bad_supersedes.ts";
import { blockedWithoutReason } from "./rules/blocked_without_reason.ts";
import { bulletinScopeUnknown } from "./rules/bulletin_scope_unknown.ts";
import { bulletinUnseen } from "./rules/bulletin_unseen.ts";
import { claimChanged } from "./rules/claim_changed.ts";
import { countDiffers } from "./rules/count_differs.ts";
import { doubleClaim } from "./rules/double_claim.ts";
import { duplicateBulletin } from "./rules/duplicate_bulletin.ts";
import { duplicateId } from "./rules/duplicate_id.ts";
import { lensFailed } from "./rules/lens_failed.ts";
import { missingFromLedger } from "./rules/missing_from_ledger.ts";
import { missingId } from "./rules/missing_id.ts";
import { noAgreement } from "./rules/no_agreement.ts";
import { noBoard } from "./rules/no_board.ts";
import { noChangeWithoutReason } from "./rules/no_change_without_reason.ts";
import { noEvidence } from "./rules/no_evidence.ts";
import { noExpectedCount } from "./rules/no_expected_count.ts";
import { noFix } from "./rules/no_fix.ts";
import { noOpProof } from "./rules/no_op_proof.ts";
import { noOracle } from "./rules/no_oracle.ts";
import { noProof } from "./rules/no_proof.ts";
import { noProvenance } from "./rules/no_provenance.ts";
import { noScope } from "./rules/no_scope.ts";
import { noVerdict } from "./rules/no_verdict.ts";
import { notDone } from "./rules/not_done.ts";
import { nothingDelivered } from "./rules/nothing_delivered.ts";
import { openContradiction } from "./rules/open_contradiction.ts";
import { outsideScope } from "./rules/outside_scope.ts";
import { partialWithoutMissing } from "./rules/partial_without_missing.ts";
import { raisedUnseen } from "./rules/raised_unseen.ts";
import { releaseByNonHolder } from "./rules/release_by_non_holder.ts";
import { scopeHashDiffers } from "./rules/scope_hash_differs.ts";
import { sharedProof } from "./rules/shared_proof.ts";
import { tooManyBlocked } from "./rules/too_many_blocked.ts";
import { tooManyMessages } from "./rules/too_many_messages.ts";
import { tooManyUnproven } from "./rules/too_many_unproven.ts";
import { tornLine } from "./rules/torn_line.ts";
import { unclaimedVerdict } from "./rules/unclaimed_verdict.ts";
import { unknownBulletin } from "./rules/unknown_bulletin.ts";
import { unknownId } from "./rules/unknown_id.ts";
import { unknownVerdict } from "./rules/unknown_verdict.ts";

/** The rules on the records, for jobs and plain ledgers alike. */
export const LEDGER_RULES: readonly LedgerRule[] = [
  badCitation,
  badClaim,
  badMessage,
  badSupersedes,
  blockedWithoutReason,
  bulletinScopeUnknown,
  bulletinUnseen,
  claimChanged,
  countDiffers,
  doubleClaim,
  duplicateBulletin,
  duplicateId,
  lensFailed,
  missingFromLedger,
  missingId,
  noAgreement,
  noBoard,
  noChangeWithoutReason,
  noEvidence,
  noExpectedCount,
  noFix,
  noOpProof,
  noOracle,
  noProof,
  noProvenance,
  noScope,
  noVerdict,
  notDone,
  nothingDelivered,
  openContradiction,
  outsideScope,
  partialWithoutMissing,
  raisedUnseen,
  releaseByNonHolder,
  scopeHashDiffers,
  sharedProof,
  tooManyBlocked,
  tooManyMessages,
  tooManyUnproven,
  tornLine,
  unclaimedVerdict,
  unknownBulletin,
  unknownId,
  unknownVerdict,
].map((rule) => ({ ...rule, check: (audit) => (rule.mode ?? audit.mode) === audit.mode ? rule.check(audit) : [] }));
