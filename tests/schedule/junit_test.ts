import assert from "node:assert/strict";
import { hasJunit, parseJunit } from "../../lib/junit.ts";
import { FIXTURES } from "../support/project.ts";

const parse = (text) => parseJunit(text, "report");
const outcomes = (text) => parse(text).cases.map(({ name, outcome, reruns }) => `${name} ${outcome} ${reruns.length}`);
const suite = (...cases) => `<testsuite name="s">${cases.join("")}</testsuite>`;
const testcase = (name, inside = "", more = "") => `<testcase name="${name}" ${more}>${inside}</testcase>`;
const [FAILS, PASSES] = [testcase("t", "<failure/>"), testcase("t")];

Deno.test("a case has its suites, its place and each failure in full", () => {
  const failures = '<failure message="a &lt; b" type="Assert">x &amp; <![CDATA[&amp; <y>]]>\n  z</failure><error/>';
  const text = `<testsuites name="all"><testsuite name="outer">${
    suite(testcase("t", failures, 'classname="C" file="a.py" line="3"'))
  }</testsuite></testsuites>`;
  assert.deepEqual(parse(text).cases, [{
    suitePath: ["outer", "s"],
    classname: "C",
    name: "t",
    file: "a.py",
    line: 3,
    outcome: "failed",
    failures: [
      { kind: "failure", message: "a < b", type: "Assert", body: "x & &amp; <y>\n  z" },
      { kind: "error", message: "", type: "", body: "" },
    ],
    reruns: [],
  }]);
  assert.deepEqual([hasJunit(`> test\n${text}`), hasJunit("<testsuitex>")], [true, false]);
});

Deno.test("a skip hides no failure, unless the test is marked as to do", () => {
  const text = suite(
    testcase("a", "<skipped/>"),
    testcase("b", "", 'status="notrun"'),
    testcase("c", "<skipped/><error/>"),
    testcase("d", '<skipped type="todo"/><failure/>'),
  );
  assert.deepEqual(outcomes(text), ["a skipped 0", "b skipped 0", "c error 0", "d skipped 0"]);
});

Deno.test("attempts inside one case are its re-runs", () => {
  const flaky = testcase("a", '<flakyError message="m"><stackTrace>at A</stackTrace></flakyError>');
  const text = suite(flaky, testcase("b", "<failure/><rerunFailure/><rerunFailure/>"));
  assert.deepEqual(outcomes(text), ["a passed 1", "b failed 2"]);
  assert.deepEqual(parse(text).cases[0].reruns, [{ kind: "error", message: "m", type: "", body: "at A" }]);
});

Deno.test("failures and then one pass under one name are a retry, and no other repeat is", () => {
  assert.deepEqual(outcomes(suite(FAILS, FAILS, testcase("u"), PASSES)), ["t passed 2", "u passed 0"]);
  const twoTests = [
    suite(PASSES, FAILS),
    suite(FAILS, PASSES, PASSES),
    suite(FAILS) + suite(PASSES),
    suite(testcase("t", "<failure/>", 'line="1"'), testcase("t", "", 'line="9"')),
    suite(testcase("t", "<failure/>", 'failure="as Node writes it"'), PASSES),
    `<testsuites name="jest tests">${suite(FAILS, PASSES)}</testsuites>`,
  ];
  for (const text of twoTests) assert.ok(outcomes(text).includes("t failed 0"), text);
});

Deno.test("the recorded report of pytest-rerunfailures has one case for each test", () => {
  assert.deepEqual(outcomes(Deno.readTextFileSync(`${FIXTURES}/junit/pytest_reruns.xml`)), [
    "test_flaky passed 2",
    "test_always failed 2",
    "test_both failed 0",
    "test_x skipped 0",
  ]);
});

Deno.test("a failure outside any case belongs to its suite, even where it is only counted", () => {
  const errors = (text) => parse(text).suites.flatMap(({ path, errors }) => errors.map((e) => `${path} ${e.message}`));
  assert.deepEqual(
    errors(`<testsuites errors="2"><error message="a"/>${suite('<failure message="b"/>')}</testsuites>`),
    [
      " a",
      "s b",
    ],
  );
  assert.deepEqual(errors('<testsuites errors="1"><testsuite name="s" errors="1"/></testsuites>'), [
    "s the report counts 1 failure and shows none",
  ]);
  assert.deepEqual(errors(`<testsuite failures="1">${FAILS}${PASSES}</testsuite>`), []);
});

Deno.test("cases keep the order of the report, whatever suite they are in", () => {
  const text = suite(testcase("a"), suite(testcase("b")), testcase("c"));
  assert.deepEqual(parse(text).cases.map(({ name }) => name), ["a", "b", "c"]);
});
