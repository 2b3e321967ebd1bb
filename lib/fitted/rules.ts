import type { RuleInfo } from "../rule.ts";

/** The findings and warnings of question 4. */
export const FITTED_RULES: RuleInfo[] = [
  {
    code: "asks-if-under-test",
    severity: "error",
    summary: "New code does not ask whether a test is running it",
    why: "Code that behaves one way for a test and another way for users has not been tested",
  },
  {
    code: "equals-anything",
    severity: "error",
    summary: "New code makes no value that equals whatever it is compared with",
    why: "Every assertion of equality passes on such a value, whatever the code computed",
  },
  {
    code: "fault-survived",
    severity: "warning",
    summary: "With --deep, a proof notices each small fault that is put into the changed lines",
    why: "A line that can be broken while every proof still passes has no test. This is a warning",
  },
  {
    code: "fitted-branch",
    severity: "error",
    summary: "No new branch answers a test's own input with its expected value",
    why: "A special case passes the test and leaves every other input as wrong as it was",
  },
  {
    code: "fitted-constant",
    severity: "error",
    summary: "No new function ignores its arguments and returns what the test expects",
    why: "A constant passes a test of one example, and is wrong for the next",
  },
  {
    code: "fitted-table",
    severity: "error",
    summary: "No new table is mostly a copy of the pairs that the test asserts",
    why: "A table of the test's examples passes the test and answers nothing else",
  },
  {
    code: "hollow-test",
    severity: "error",
    summary: "A proof whose red was only a load error fails when the new functions are emptied",
    why: "A test that only imports new code goes from red to green whatever that code does",
  },
  {
    code: "no-fault-noticed",
    severity: "error",
    summary: "With --deep, an item's proof notices at least one small fault in its changed lines",
    why: "A proof that passes however the code is broken does not hold the code to the claim",
  },
  {
    code: "not-examined",
    severity: "warning",
    summary: "The gate says which changed code it could not read for signs of fitting",
    why: "Code in another language, or that does not parse, has not been cleared. This is a warning",
  },
];
