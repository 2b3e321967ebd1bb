// What kind of work a task's opening words announce, in English. That only chooses a hint, and decides nothing.

/** Tags, labels and words that put off the verb: `[P] [US1]`, `**Checkpoint** -`, `Finally,`. */
const LEAD_IN =
  /^(?:[\s*_]|\[[^\]]{1,20}\]|\(P\)|\(optional\)|step \d+:|(?:finally|then|also|final|full|optionally),?\s)+/i;

/** The start of a task from its verb on, in lower case. */
export function openingOf(claim: string): string {
  return claim.slice(0, 300).replace(LEAD_IN, "").toLowerCase();
}

const KIND = "unit|integration|contract|regression|e2e|end-to-end|property(?:-based)?|acceptance|failing";
/** "A test for" is a test, and "a test runner" is not. */
const TESTS = String
  .raw`test(?:s|(?: cases?)?)(?=$|[:,.*]| (?:for|that|which|of|in|to|covering|asserting|verifying)\b)`;
const ADDS_TESTS = new RegExp(String.raw`^(?:write|add|create) (?:(?:an?|the|new|more|and|${KIND}),? )*${TESTS}`);
/** Spec Kit's "Contract test for POST /users in tests/…". */
const NAMES_TESTS = new RegExp(String.raw`^(?:${KIND}) ${TESTS}`);
const ALSO_CHANGES_CODE = /(?:\band|\bthen|[;.]) (?:implement|fix|make|refactor|update|add)\b/;

/** Whether a task's whole deliverable seems to be a test. */
export function asksForTest(claim: string): boolean {
  const text = openingOf(claim);
  return (ADDS_TESTS.test(text) || NAMES_TESTS.test(text)) && !ALSO_CHANGES_CODE.test(text);
}
