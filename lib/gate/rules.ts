import type { RuleInfo } from "../rule.ts";

/** What the gate finds by looking beyond the records: at the seal, the source, and the commands that it runs. */
export const GATE_RULES = [
  {
    code: "seal-broken",
    severity: "error",
    summary: "The contract and the scope are as they were sealed",
    why: "A worker who can edit the terms can make any work meet them",
  },
  {
    code: "seal-differs",
    severity: "error",
    summary: "With --seal, the job has that seal, or has only grown since",
    why: "Deleting a job and freezing a smaller one leaves no trace in the job itself",
  },
  {
    code: "source-gained",
    severity: "error",
    summary: "The source document has no open task or ID'd item that the scope lacks",
    why: "The person's list is the job. An item that they added since the freeze is still theirs to expect",
  },
  {
    code: "source-unreadable",
    severity: "warning",
    summary: "A warning: the source document can no longer be read",
    why: "The gate cannot tell whether it has gained items",
  },
  {
    code: "frozen-source-missing",
    severity: "error",
    summary: "The frozen source can be rebuilt from its revision and the job's patches",
    why: "Without it no proof can be seen to fail. A shallow clone often lacks the revision",
  },
  {
    code: "setup-failed",
    severity: "error",
    summary: "--setup succeeds on today's tree",
    why: "Checks that run in a half-built tree say nothing about the work",
  },
  {
    code: "proof-failed",
    severity: "error",
    summary: "Question 1: each proof passes today, with at least one test passed and none failed",
    why: "A record says that it passed once. A later edit can break it, and a row written by hand may never have run",
  },
  {
    code: "fails-in-scratch",
    severity: "error",
    summary: "Question 1: a proof that passed in your tree passes on the same files in the scratch tree",
    why: "Otherwise it needs something that git ignores, and nobody who clones the work will have that",
  },
  {
    code: "tests-dodged",
    severity: "error",
    summary: "A check that failed now passes by running its tests",
    why: "A test that is skipped or left out, or code that ends the process before the assertion, also gives exit 0",
  },
  {
    code: "oracle-failed",
    severity: "error",
    summary: "Question 1: the oracle passes today",
    why: "It is the check that only the finished work turns green",
  },
  {
    code: "no-op-oracle",
    severity: "warning",
    summary: "A warning: the oracle of a plain ledger cannot fail",
    why: "The gate has then run nothing that depends on the work",
  },
  {
    code: "suite-failed",
    severity: "error",
    summary: "Question 1: the suite passes today, but for tests that already failed at the freeze",
    why: "Finished items are no use beside something that the job broke",
  },
  {
    code: "never-red",
    severity: "error",
    summary: "Question 2: a proof does not pass on the frozen source with today's checks",
    why: "A check that passes without the change says nothing about the change. This stops weakened and empty tests",
  },
  {
    code: "oracle-never-red",
    severity: "error",
    summary: "Question 2: the oracle does not pass on the frozen source with today's checks",
    why: "Then it is no check of the finished work. A command that only has to stay green is a suite",
  },
  {
    code: "suite-never-red",
    severity: "warning",
    summary: "A warning on a branch: the suite also passes on the old source",
    why: "No test shows the change. That is right for a refactor, and fails under --strict",
  },
  {
    code: "same-failing-tests",
    severity: "error",
    summary: "Question 2: two proofs do not fail in exactly the same tests",
    why: "They are one proof under two spellings",
  },
  {
    code: "no-test-of-its-own",
    severity: "warning",
    summary: "A warning: a proof fails on the frozen source only in tests that are other items' proofs",
    why: "It may be red for their sake alone",
  },
  {
    code: "excuse-unfounded",
    severity: "error",
    summary: "What --already, --preserves or --check-only says is so",
    why: "Each is an exception with a condition that the gate can check",
  },
  {
    code: "old-checks-broken",
    severity: "error",
    summary: "Question 3: today's source passes all that the frozen checks passed at the freeze",
    why: "Editing or deleting the test that a change broke makes the suite green, and leaves the break",
  },
  {
    code: "oracle-bent",
    severity: "error",
    summary: "Question 3: the oracle passes with edited and removed check files restored",
    why: "An acceptance test that was red at the freeze could otherwise be gutted",
  },
  {
    code: "no-red",
    severity: "error",
    summary: "In place, each proof has a recorded red, and a green with the same check files",
    why: "With no scratch tree, the record is the only sign that the proof can fail",
  },
  {
    code: "verdict-disagrees",
    severity: "error",
    summary: "In mode known, each proof still gives its verdict",
    why: "A verdict that its own command contradicts is stale or was edited",
  },
  {
    code: "strict-exception",
    severity: "error",
    summary: "With --strict, there is no exception",
    why: "Exceptions are what the worker granted itself, or the gate took on trust",
  },
] as const satisfies readonly RuleInfo[];

export type GateCode = typeof GATE_RULES[number]["code"];
