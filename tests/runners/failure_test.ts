import assert from "node:assert/strict";
import { describeFailures, describeRun } from "../../lib/runners/describe_failure.ts";
import { readFailure } from "../../lib/runners/failure.ts";
import { Paths } from "../../lib/runners/paths.ts";
import { readRecording, recording, withStatus } from "./recorded.ts";
import { RECORDINGS } from "./recordings.ts";

const ALL = Object.values(RECORDINGS).flatMap(Object.keys);
const described = (name) => describeRun(readRecording(name).tests, recording(name), "/project");
const failureOf = (text) => readFailure({ detail: text.split("\n") }, new Paths("/project"));

/** Each recording has a test that expects 2 and gets 1, and this is its place. */
const ONE_FOR_TWO = {
  "node20-tap-mixed node20-spec-mixed node24-tap-mixed node24-spec-mixed xml-node20 xml-node24": "order.test.mjs:6",
  "vitest-mixed vitest-verbose vitest-colour xml-vitest tap-vitest": "order.test.mjs:6",
  "jest-mixed jest-colour jest-actions mocha-mixed xml-mocha tap-mocha": "order.test.cjs:5",
  "deno-mixed deno-dot xml-deno tap-deno": "order_test.js:5",
  "playwright-mixed playwright-dot playwright-colour xml-playwright": "order.spec.mjs:5",
  "go-mixed go-verbose go-json": "order/order_test.go:5",
  "go-prints go-prints-quiet": "prints/prints_test.go:12",
  "rspec-mixed rspec-verbose": "spec/order_spec.rb:5",
  "minitest-mixed": "minitest/order_test.rb:6",
  "testunit-mixed testunit-verbose": "unit/order_test.rb:6",
  "phpunit-mixed phpunit-testdox xml-phpunit": "tests/OrderTest.php:7",
  "junit5-mixed xml-junit5 xml-maven xml-gradle": "src/test/java/shop/OrderTest.java:9",
};

Deno.test("a failure has its place, and the expected and the actual value", () => {
  for (const [names, place] of Object.entries(ONE_FOR_TWO)) {
    for (const name of names.split(" ")) {
      const found = withStatus(readRecording(name), "failed").find(({ failure }) => failure.place === place)?.failure;
      assert.deepEqual([name, found?.expected, found?.actual].join(" ").replaceAll("'", ""), `${name} 2 1`);
    }
  }
});

Deno.test("where the output does not say which value is which, the message has both", () => {
  const last = (name) => withStatus(readRecording(name), "failed").findLast(({ file }) => /order/.test(file)).failure;
  for (const name of ["pytest-mixed", "pytest-colour", "pytest-native", "unittest-mixed", "xml-pytest"]) {
    assert.deepEqual(last(name), { place: "tests/test_order.py:12", message: "AssertionError: 1 != 2" }, name);
  }
  for (const name of ["cargo-mixed", "cargo-uncaptured", "nextest-mixed", "nextest-colour", "nextest-uncaptured"]) {
    const message = "assertion `left == right` failed\n  left: 1\n right: 2";
    assert.deepEqual(last(name), { place: "tests/order.rs:3", message }, name);
  }
});

Deno.test("the values are read in the words of common assertion libraries", () => {
  for (
    const text of [
      "java.lang.AssertionError: expected:<815> but was:<4711>",
      "java.lang.AssertionError: expected [815] but found [4711]",
      "org.opentest4j.AssertionFailedError:\nexpected: 815\n but was: 4711",
      "AssertionError: expected 4711 to be 815 // Object.is equality",
      "AssertionError: expected 4711 to deeply equal 815",
      "Failed asserting that 4711 matches expected 815.",
      "Error: Not equal:\n  expected: 815\n  actual  : 4711",
      "fee: got: 4711; want: 815",
    ]
  ) {
    assert.deepEqual([failureOf(text).expected, failureOf(text).actual], ["815", "4711"], text);
  }
});

Deno.test("no value is made up from a diff of several lines, or from an assertion that two differ", () => {
  const diff = "Error: differs\n- Expected\n+ Received\n  {\n-   a: 1,\n+   a: 2,\n  }";
  assert.deepEqual(failureOf(diff), { message: diff });
  const unequal =
    "AssertionError: to be strictly unequal to: 1\n  at f (/project/a.js:3:1) {\n  actual: 1,\n  expected: 1,\n}";
  assert.deepEqual(failureOf(unequal), { place: "a.js:3", message: "AssertionError: to be strictly unequal to: 1" });
});

Deno.test("a failed run is shown by its assertions", () => {
  assert.equal(
    described("go-verbose"),
    [
      "TestRounds › up_high (cart/cart_test.go:8)",
      "  got 1, want 2",
      "TestRounds (order/order_test.go:5)",
      "  got 1, want 2",
    ].join("\n"),
  );
  assert.equal(
    described("node20-tap-steps"),
    [
      "sizes › large (steps.test.mjs:6)",
      "  AssertionError: Expected values to be strictly equal:",
      "  expected: 2",
      "  actual:   1",
    ].join("\n"),
  );
  assert.match(described("go-crash"), /^TestCrashes \(crash\/crash_test\.go:7\)\n {2}panic: runtime error: index out/);
  assert.match(described("ctest-output"), /^rounds \(cart_test\.c:5\)\n.*Assertion `atoi/);
  assert.equal(described("xml-ctest"), described("ctest-output"));
});

Deno.test("a run with no test to name is shown by its error, else by its last lines", () => {
  assert.equal(described("bare-node-assert"), "AssertionError [ERR_ASSERTION]: 1 == 2\nexpected: 2\nactual:   1");
  assert.equal(
    described("cargo-broken"),
    "error[E0425]: cannot find function `discount` in module `super`\nat src/lib.rs:34",
  );
  assert.match(
    described("bare-python-import"),
    /^ImportError: cannot import name 'discount'.*\nat extra\/test_broken\.py:1$/,
  );
  assert.equal(describeRun([], "1\n2\n3\n4\n5\n6\n7\n8\n9\n", "/project"), "2\n3\n4\n5\n6\n7\n8\n9");
  const logged = "Error: retrying\n    at f (/project/a.js:1:1)\nFAIL: 3 rows, and 4 were due\n";
  assert.match(describeRun([], logged, "/project"), /FAIL: 3 rows/);
});

Deno.test("no failure is shown in more than eight lines, or by totals and stack frames", () => {
  for (const name of ALL.filter((name) => readRecording(name).failed > 0)) {
    const text = described(name);
    assert.ok(text.split("\n").length <= 8, name);
    assert.doesNotMatch(text, /duration_ms|node:internal|^\s+at |Traceback|\d+ (passed|failed)\b|\/project/m, name);
  }
});

Deno.test("a long diff is cut to its changed lines, and further failures to their names", () => {
  const context = Array.from({ length: 20 }, (_, at) => `    key${at}: 0,`);
  const message = ["Error: differs", ...context, "-   fee: 815,", "+   fee: 4711,"].join("\n");
  const tests = ["a", "b", "c", "d", "e", "f"].map((name) => ({ name, parents: [], failure: { message } }));
  assert.equal(
    describeFailures(tests),
    [
      "a",
      "  Error: differs",
      "  -   fee: 815,",
      "  +   fee: 4711,",
      "5 more failures: b, c, d and 2 more",
    ].join("\n"),
  );
});
