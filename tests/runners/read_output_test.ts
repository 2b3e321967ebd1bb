import assert from "node:assert/strict";
import { readTestOutput } from "../../lib/runners/read_output.ts";
import { counts, ids, read, readRecording, recording, withStatus } from "./recorded.ts";
import { RECORDINGS } from "./recordings.ts";

const ALL = Object.values(RECORDINGS).flatMap(Object.keys);
const NODES = ["node20-tap", "node20-spec", "node24-tap", "node24-spec"];
const named = (runner, forms) => forms.split(" ").map((form) => `${runner}-${form}`);
const nodes = (form) => NODES.map((node) => `${node}-${form}`);
const matching = (pattern) => ALL.filter((name) => pattern.test(name));

const PYTHON = [
  "tests/test_cart.py Cart test_rounds",
  "tests/test_cart.py Cart test_sizes",
  "tests/test_cart.py Cart test_sizes",
  "tests/test_order.py Order test_rounds",
];
const RUST = ["src/lib.rs tests rounds", "tests/cart.rs rounds", "tests/order.rs rounds"];
const PHP = ["tests/CartTest.php CartTest testRounds", "tests/OrderTest.php OrderTest testRounds"];
const JAVA = [
  "src/test/java/shop/CartTest.java CartTest Cents rounds",
  "src/test/java/shop/OrderTest.java OrderTest rounds",
];
const ruby = (
  folder,
) => [`${folder}/cart_test.rb CartTest test_rounds`, `${folder}/order_test.rb OrderTest test_rounds`];
const script = (ending) => [`cart${ending} cart cents rounds`, `order${ending} rounds`];

/** The forms of one run: the counts that each has to give, and each failure's file, parents and name. */
const RUNS = [
  [named("pytest", "mixed quiet verbose uncaptured colour no-list no-traceback"), [2, 4, 2], PYTHON],
  [["pytest-xdist"], [2, 4, 2], PYTHON],
  [["pytest-silent"], [2, 2, 2], PYTHON],
  [["pytest-silent-pass"], [1, 0, 1], []],
  [["pytest-params"], [1, 2, 0], Array(2).fill("extra/test_params.py test_text")],
  [named("pytest", "subtests subtests-verbose"), [0, 1, 0], ["extra/test_subtests.py test_rates"]],
  [["pytest-native"], [1, 1, 0], PYTHON.slice(-1)],
  [["pytest-setup"], [1, 1, 1], ["extra/test_setup.py Broken test_loads"]],
  [["pytest-doctest"], [0, 1, 0], ["extra/doubles.py doubles.double"]],
  [["pytest-accents"], [0, 2, 0], [
    "extra/test_café prices.py test_gone",
    "extra/test_café prices.py test_none",
  ]],
  [named("unittest", "mixed verbose 3.9 3.13"), [2, 4, 2], PYTHON],
  [["unittest-script"], [1, 1, 1], ["extra/test_setup.py Broken setUpClass"]],
  [["unittest-class-skipped"], [1, 0, 1], []],
  [[...nodes("mixed"), "node24-colour"], [3, 2, 1], script(".test.mjs")],
  [nodes("steps"), [1, 1, 1], ["steps.test.mjs sizes large"]],
  [["node20-tap-one", "node20-spec-one"], [1, 0, 1], []],
  [["node24-tap-one", "node24-spec-one"], [1, 0, 0], []],
  [["node20-twins", "node24-twins"], [2, 2, 0], ["left.test.mjs works", "right.test.mjs works"]],
  [named("jest", "mixed verbose colour agent actions actions-loud"), [3, 2, 1], script(".test.cjs")],
  [named("jest", "titles-slow titles-quick"), [3, 1, 0], ["titles.test.cjs fails late (200 ms)"]],
  [[...nodes("titles"), "xml-node24-titles"], [2, 0, 0], []],
  [named("vitest", "mixed verbose colour"), [3, 2, 1], script(".test.mjs")],
  [matching(/-named/), [4, 2, 2], ["cart.test.js prices is odd: 2", "order.test.js prices is odd: 2"]],
  [named("mocha", "mixed colour"), [3, 2, 1], script(".test.cjs")],
  [named("deno", "mixed colour dot"), [2, 2, 1], ["cart_test.js cents rounds", "order_test.js rounds"]],
  ...named("cargo", "mixed quiet uncaptured").map((name) => [
    [name],
    [3, 3, 1],
    RUST,
  ]),
  [named("go", "verbose json"), [2, 2, 2], [
    "cart/cart_test.go TestRounds up_high",
    "order/order_test.go TestRounds",
  ]],
  [["go-mixed"], [0, 2, 0], ["cart/cart_test.go TestRounds up_high", "order/order_test.go TestRounds"]],
  [["go-one"], [2, 0, 0], []],
  [named("go", "prints prints-json"), [1, 1, 1], ["prints/prints_test.go TestRounds"]],
  [["go-prints-quiet"], [0, 1, 0], ["prints/prints_test.go TestRounds"]],
  [named("nextest", "mixed unindented colour retried uncaptured"), [2, 3, 1], RUST],
  [["nextest-stopped"], [2, 1, 1], RUST.slice(0, 1)],
  [["nextest-one"], [1, 0, 5], []],
  [named("rspec", "mixed verbose"), [3, 2, 1], [
    "spec/cart_spec.rb cart cents rounds",
    "spec/order_spec.rb order rounds",
  ]],
  [["rspec-known"], [1, 1, 1], ["spec/known_spec.rb known fits 2"]],
  [named("minitest", "mixed verbose"), [3, 2, 1], ruby("minitest")],
  [["minitest-described"], [1, 1, 0], ["minitest/described_test.rb cart in cents rounds [half] up"]],
  [named("testunit", "mixed verbose"), [3, 2, 1], ruby("unit")],
  [["testunit-data"], [2, 1, 1], ["unit/data_test.rb SizeTest test_fits"]],
  [named("phpunit", "mixed colour"), [3, 2, 1], PHP],
  [["phpunit-sizes"], [2, 2, 1], Array(2).fill("extra/SizeTest.php SizeTest testFits")],
  [["phpunit-testdox"], [3, 2, 1], [" Cart (Tests\\Cart) Rounds", " Order (Tests\\Order) Rounds"]],
  [[...named("bun", "mixed colour"), "xml-bun"], [3, 2, 1], script(".test.js")],
  [["bun-agent"], [3, 2, 1], script(".test.js")],
  [[...named("playwright", "mixed dot colour"), "xml-playwright"], [3, 2, 1], script(".spec.mjs")],
  [["playwright-retried"], [2, 1, 1], ["retried.spec.mjs never settles"]],
  [named("ctest", "mixed output verbose"), [2, 2, 2], [" inner", " rounds"]],
  [named("junit5", "mixed colour summary"), [3, 2, 1], JAVA],
  [["junit5-sizes"], [1, 2, 1], [
    "src/test/java/shop/Sizes.java Sizes Stock",
    "src/test/java/shop/Sizes.java Sizes fits",
  ]],
  ["rspec minitest testunit phpunit bun playwright ctest".split(" ").map((name) => `${name}-one`), [1, 0, 0], []],
  [named("xml", "maven gradle junit5"), [3, 2, 1], JAVA],
  [["xml-phpunit"], [3, 2, 1], PHP],
  [["xml-pytest"], [2, 3, 2], [...new Set(PYTHON)]],
  [["xml-node24"], [3, 2, 1], script(".test.mjs")],
  [["xml-node20"], [3, 2, 1], [" cart cents rounds", " rounds"]],
  [["xml-vitest"], [3, 2, 1], script(".test.mjs")],
  [["xml-mocha"], [3, 2, 1], script(".test.cjs")],
  [["xml-deno"], [3, 2, 1], ["cart_test.js cents rounds", "order_test.js rounds"]],
  [["xml-ctest"], [2, 2, 2], [" inner", " rounds"]],
  [["tap-perl"], [2, 1, 2], [" cents rounds"]],
  [named("tap", "perl-short perl-bail"), [1, 1, 0], [" (plan)"]],
  [named("tap", "bats tape"), [1, 1, 1], [" rounds"]],
  [["tap-mocha"], [3, 2, 1], [" cart cents rounds", " rounds"]],
  [["tap-deno"], [3, 2, 1], [" cents rounds", " rounds"]],
  [["tap-vitest"], [3, 2, 1], [" cart.test.mjs cart cents rounds", " order.test.mjs rounds"]],
  [["go-crash"], [0, 1, 0], ["crash/crash_test.go TestCrashes"]],
  [["go-parallel"], [1, 1, 0], ["parallel/parallel_test.go TestPaths /cart/items"]],
  ...matching(/^workspace/).map((name) => [
    [name],
    [2, 2, 0],
    ["packages/a/cart.test.mjs rounds", "packages/b/cart.test.mjs rounds"],
  ]),
];
const NOTHING_RAN = matching(/-(no-match|skipped|empty|hollow|exits|collect|no-subtest|no-file)/)
  .filter((name) => !/^bare|class-skipped/.test(name));
const DID_NOT_LOAD = matching(/-(broken|unloaded|no-such|types)|^bare(?!.*assert)|^(?!go).*no-file/);
const CALLED_NOTHING = matching(/-absent/);
const BARE_ASSERTIONS = matching(/^bare.*assert/);

for (const [names, expected, failures] of RUNS) {
  Deno.test(`readTestOutput() counts and names the tests of ${names.join(", ")}`, () => {
    for (const name of names) {
      const report = readRecording(name);
      const described = withStatus(report, "failed").map((test) => [test.file, ...test.parents, test.name].join(" "));
      assert.deepEqual([name, counts(report), described.sort()], [name, expected, failures]);
      assert.deepEqual(ids(report, "failed"), ids(readRecording(names[0]), "failed"), name);
      assert.equal(report.runners.length, 1, name);
      assert.equal(report.onlyLoadErrors, false, name);
    }
  });
}

Deno.test("a run in which nothing ran has a runner and no pass", () => {
  for (const name of NOTHING_RAN) {
    const { runners, passed, failed } = read(recording(name));
    assert.deepEqual([name, runners.length, passed, failed], [name, 1, 0, 0]);
  }
});

Deno.test("what did not load, compile or exist is only a load error", () => {
  for (const name of DID_NOT_LOAD) {
    const { onlyLoadErrors, tests, passed } = read(recording(name));
    assert.deepEqual([name, onlyLoadErrors, passed, tests.every((test) => test.loadError)], [
      name,
      true,
      0,
      true,
    ]);
  }
});

Deno.test("a test that calls what is not there is a named failure, and only a load error", () => {
  for (const name of CALLED_NOTHING) {
    const { onlyLoadErrors, tests } = read(recording(name));
    assert.deepEqual([name, onlyLoadErrors, tests.map((test) => test.loadError)], [name, true, [
      undefined,
      undefined,
    ]]);
  }
});

Deno.test("one failed assertion outweighs any load error", () => {
  for (const name of [...BARE_ASSERTIONS, "go-mixed", "jest-mixed"]) {
    for (const other of ["bare-python-import", "pytest-absent"].slice(0, name.startsWith("bare") ? 1 : 2)) {
      assert.equal(read(recording(other) + recording(name)).onlyLoadErrors, false, `${other} ${name}`);
    }
  }
  assert.equal(read("SyntaxError: Unexpected end of JSON input").onlyLoadErrors, false);
});

Deno.test("every recording is checked above", () => {
  const checked = [RUNS.map(([names]) => names), NOTHING_RAN, DID_NOT_LOAD, CALLED_NOTHING, BARE_ASSERTIONS]
    .flat(2);
  assert.deepEqual(ALL.filter((name) => !checked.includes(name)), []);
});

Deno.test("passes are named where a run lists them all, under the ids they have alone", () => {
  const passes = (name) => ids(read(recording(name)), "passed");
  assert.deepEqual(passes("pytest-uncaptured"), passes("pytest-verbose"));
  assert.deepEqual(passes("pytest-params"), ["extra/test_params.py::test_text[fine]"]);
  assert.deepEqual(passes("unittest-3.9"), ["test_cart::Cart::test_adds", "test_order::Order::test_prints"]);
  for (const name of [...nodes("mixed"), "mocha-mixed"]) {
    assert.deepEqual(passes(name), ["cart::adds", "cart::cents::keeps #1", "is empty"], name);
  }
  for (const name of nodes("one")) assert.deepEqual(passes(name), ["is empty"], name);
  for (const name of ["jest-verbose", "vitest-verbose", "deno-mixed", "cargo-uncaptured"]) {
    assert.equal(passes(name).length, 3, name);
  }
  // Vitest's default reporter lists the passes of some files only.
  assert.deepEqual(passes("vitest-mixed"), []);
  assert.deepEqual(ids(read(recording("pytest-verbose").replace(/.*test_adds.*\n/, "")), "passed"), []);
});

Deno.test("ids are distinct, and the folder, line ends and colours change nothing", () => {
  for (const name of ALL) {
    const report = read(recording(name));
    assert.equal(new Set(report.tests.map(({ id }) => id)).size, report.tests.length, name);
    const elsewhere = recording(name).replaceAll("file:///project", "file:///a%20tree/caf%C3%A9")
      .replaceAll("/project", "/a tree/café").replaceAll("\n", "\x1b[0m\r\n");
    assert.deepEqual(readTestOutput(`\ufeff${elsewhere}`, "/a tree/café"), report, name);
  }
});

Deno.test("any two runs in one output add up", () => {
  const names = [
    ...matching(/-mixed$/),
    "tap-bats",
    "tap-perl",
    "tap-tape",
    "nextest-unindented",
    "ctest-output",
    "pytest-verbose",
    "cargo-quiet",
    "deno-dot",
    "jest-verbose",
  ];
  for (const first of names) {
    for (const second of names) {
      const [a, b] = [read(recording(first)), read(recording(second))];
      const both = read(recording(first) + recording(second));
      const titles = (...reports) => reports.flatMap(({ tests }) => tests.map((test) => test.name + test.status));
      assert.deepEqual(
        counts(both),
        counts(a).map((amount, at) => amount + counts(b)[at]),
        `${first} ${second}`,
      );
      assert.deepEqual(titles(both), titles(a, b), `${first} ${second}`);
    }
  }
});

Deno.test("a workspace tool's prefix hides nothing", () => {
  const prefixed = (name, prefix) => recording(name).replace(/^/gm, prefix);
  for (const name of matching(/-(mixed|broken)$/)) {
    const plain = read(recording(name));
    for (const prefix of ["packages/a test: ", "@shop/a:test: ", "[0] ", "tests-1  | "]) {
      const report = read(`packages/a test$ run\n${prefixed(name, prefix)}`);
      assert.deepEqual(
        [counts(report), report.onlyLoadErrors],
        [counts(plain), plain.onlyLoadErrors],
        prefix + name,
      );
    }
  }
  const report = read(`packages/a test$ jest\n${prefixed("jest-mixed", "packages/a test: ")}`);
  assert.equal(report.tests[0].file, "packages/a/cart.test.cjs");
});

Deno.test("what a Mocha test logs does not become a suite", () => {
  const logged = recording("mocha-mixed").replace(
    "12 passed the inspection",
    "{\n  at: 1712,\n  id: 'a7'\n}",
  );
  assert.deepEqual(read(logged), read(recording("mocha-mixed")));
});

Deno.test("a summary cut out by tail is still read", () => {
  const lastLines = (name, amount) => recording(name).trimEnd().split("\n").slice(-amount).join("\n");
  assert.deepEqual(read(lastLines("unittest-no-match", 3)).runners, ["unittest"]);
  assert.deepEqual(counts(read(lastLines("node24-spec-one", 8))), [1, 0, 0]);
});

Deno.test("ordinary output is no summary", () => {
  const lines = [
    "ok",
    "OK",
    "PASS",
    "ok 12 rows 0.5s",
    "12 passed the inspection",
    "3 passed, 0 failed",
    "0 errors",
    "5 files copied in 0.12s",
    "[INFO] 5 passed in 0.12s",
    "Ran 3 tests in 0.001s",
    "Tests: all good",
    "Tests run: 4",
    "# tests 3",
    "2 passing trains",
    "test result: ok",
    "Downloading... [100%]",
  ];
  for (const output of [...lines, lines.join("\n"), ""]) {
    assert.deepEqual(read(output), {
      runners: [],
      passed: 0,
      failed: 0,
      skipped: 0,
      tests: [],
      onlyLoadErrors: false,
    }, output);
  }
});
