import assert from "node:assert/strict";
import { exceptionKinds, GO, ITEMS, JOB, NODE, PYTEST, PYTHON, RUST, shopTest } from "../support/shop.ts";

const BOTH = [PYTHON, NODE];
const ALL_ITEMS = Object.keys(ITEMS);

shopTest("three items go from red to green to a passed gate", [...BOTH, GO, RUST], async (shop, p) => {
  p.endToEnd ||= shop.language === PYTHON;
  await shop.start("--expect", "3");
  await shop.deliver("T1", "T2");
  const { exitLine } = await shop.gateFinds(["no-verdict T3"]);
  assert.match(exitLine, /^GATE FAILED — 1 finding · 2 of 3 items · .* · next: lc red T3 -- <check>$/);
  assert.match(p.read(`${JOB}/REPORT.md`), /NOT DELIVERED/);
  await shop.deliver("T3");
  const { stderr } = await p.lc("gate", "--strict");
  assert.match(
    stderr,
    /^GATE PASSED — 3 of 3 items · 3 proven red→green · 3 tested · 3 of 3 changed lines run · suite green · seal [0-9a-f]{12}\n$/,
  );
  assert.doesNotMatch(p.read(`${JOB}/REPORT.md`), /NOT DELIVERED/);
  assert.match(p.read(".claude/loops/INDEX.md"), /\[shop\].*mode done, DELIVERED/);
});

shopTest(
  "a test that failed before the job is an exception, and a new failure is not",
  BOTH,
  async (shop) => {
    shop.only("T1");
    shop.writeTest({ name: "legacy", input: 1, output: 2 });
    shop.p.append(shop.language.source, shop.language.define("legacy", "n"));
    assert.match((await shop.start()).stderr, /The suite has 1 failing test/);
    shop.deliverByHand("T1");
    assert.deepEqual(exceptionKinds(await shop.gateFinds([])), ["old-failure"]);
    await shop.gateFinds(["strict-exception"], "--strict");
    shop.breakOld();
    await shop.gateFinds(["suite-failed"]);
  },
);

shopTest(
  "an intended change to an old test passes with the line that the finding gives",
  [...BOTH, GO, RUST],
  async (shop) => {
    shop.only("T1");
    await shop.start();
    shop.deliverByHand("T1");
    shop.breakOld({ retest: true });
    await shop.follow((await shop.gateFinds(["old-checks-broken"])).findings[0].hint);
    assert.deepEqual(exceptionKinds(await shop.gateFinds([])), ["waiver"]);
  },
);

shopTest("a removed function takes its test along, on the record", [PYTHON, GO], async (shop, p) => {
  shop.writeTest("T1", { output: 21 });
  p.write("ROADMAP.md", "- [ ] T9 Remove the gross\n");
  await shop.start();
  await p.lc("red", "T9", "--", `! grep -q gross ${shop.language.source}`);
  p.replace(shop.language.source, shop.language.define("gross", "n * 10"), "");
  p.remove(shop.oldTest);
  await p.lc("green", "T9");
  await shop.follow((await shop.gateFinds(["old-checks-broken"])).findings[0].hint);
  await shop.gateFinds([]);

  // The waiver does not reach the test in the other file.
  shop.implement("T1");
  shop.writeTest("T1");
  await shop.gateFinds(["old-checks-broken"]);
});

shopTest("a refactor passes with --preserves, once the source has changed", PYTHON, async (shop, p) => {
  await shop.start();
  const step = ["green", "T3", "--preserves", "same result", "--", shop.language.proof("gross")];
  p.replace("ROADMAP.md", "[ ] T3", "[x] T3");
  assert.match((await p.lc(...step, { exits: 1 })).stderr, /no source file has changed/);
  assert.match((await p.lc(...step.slice(0, 4), { exits: 2 })).stderr, /lc green T3 --preserves <reason> -- <check>/);
  shop.deliverByHand("T1", "T2");
  // The suite fails on base in the other items' tests, which would be no proof of this one.
  const wide = await p.lc(...step.slice(0, 5), shop.language.suite, { exits: 1 });
  assert.match(wide.stderr, /next: .*leaves out the new tests of other items/);
  await p.lc(...step);
  assert.match((await shop.gateFinds([])).exitLine, /2 proven red→green · .* · 1 preserved/);
});

shopTest("a speed-up passes on a threshold", PYTHON, async (shop, p) => {
  p.write("ROADMAP.md", "- [ ] T1 Start in under ten seconds\n");
  p.write("start.sh", "sleep 600\n");
  await shop.start();
  await p.lc("red", "T1", "--", "cat start.sh | timeout 2 sh");
  p.write("start.sh", "sleep 0\n");
  await p.lc("green", "T1");
  await shop.gateFinds([], "--strict");
});

shopTest("an item that held before needs a decision once it has been red", PYTHON, async (shop, p) => {
  shop.implement("T3");
  await shop.start();
  shop.deliverByHand("T1", "T2");
  shop.writeTest("T3", { output: 45 });
  await p.lc("red", "T3", "--", shop.proof("T3"));
  shop.writeTest("T3");
  const step = ["green", "T3", "--already", "done in spring"];
  await shop.follow((await p.lc(...step, { exits: 1 })).stderr);
  await p.lc(...step);
  assert.match((await shop.gateFinds([])).exitLine, /1 already held/);
});

shopTest("an item whose deliverable is a test passes with --check-only", PYTHON, async (shop, p) => {
  await shop.start();
  const step = ["green", "T3", "--check-only", "covers a gap", "--"];
  await p.lc(...step, shop.language.proof("gross"), { exits: 1 });
  shop.deliverByHand("T1", "T2");
  shop.writeTest("T3", { output: 50 });
  await p.lc(...step, shop.proof("T3"));
  assert.deepEqual(exceptionKinds(await shop.gateFinds([])), ["check-only"]);
});

shopTest("a doctest is sent to a proof that stands alone", PYTHON, async (shop, p) => {
  await shop.start();
  p.replace(
    "shop.py",
    "def tax(n):\n    return n\n",
    'def tax(n):\n    """\n    >>> tax(21)\n    42\n    """\n    return n * 2\n',
  );
  assert.match(
    (await p.lc("green", "T1", "--", "python3 -m doctest shop.py", { exits: 1 })).stderr,
    /stands alone/,
  );
  await p.lc("green", "T1", "--", 'python3 -c "import shop; assert shop.tax(21) == 42"');
  await shop.gateFinds(["no-verdict T2", "no-verdict T3"]);
});

shopTest(
  "an inline test counts where it needs the new code, and not where it is empty",
  RUST,
  async (shop, p) => {
    p.write("ROADMAP.md", "- [ ] T1 Work out the tax\n");
    await shop.start();
    shop.implement("T1");
    p.append("src/lib.rs", "#[test]\nfn inline_tax() {\n    assert!(true);\n}\n");
    await p.lc("green", "T1", "--", "cargo test --offline --lib inline_tax");
    await shop.gateFinds(["hollow-test T1"]);
    p.replace("src/lib.rs", "assert!(true)", "assert_eq!(tax(21), 42)");
    await shop.gateFinds([], "--strict");
  },
);

shopTest("test data outside the test folders is a check once --checks says so", PYTHON, async (shop, p) => {
  p.write("ROADMAP.md", "- [ ] T1 Work out the tax\n");
  await shop.start();
  p.write("samples/tax.txt", "n\n");
  const proof = `grep -qFf samples/tax.txt ${shop.language.source}`;
  shop.implement("T1");
  await p.lc("amend", "--checks", "samples", "--reason", "expected output");
  await p.lc("green", "T1", "--", proof, { exits: 1 });
  p.write("samples/tax.txt", "n * 2\n");
  await p.lc("green", "T1", "--", proof);
  await shop.gateFinds([], "--strict");
});

shopTest("a script that the proof runs can be the deliverable", PYTHON, async (shop, p) => {
  p.write("ROADMAP.md", "- [ ] T1 Ship a report script\n");
  await shop.start();
  p.write("report.py", "import shop\nprint(shop.gross(4))\n");
  const proof = "python3 report.py | grep -qx 40";
  await shop.follow((await p.lc("green", "T1", "--", proof, { exits: 1 })).stderr);
  assert.ok(exceptionKinds(await shop.gateFinds([])).includes("script-as-fix"));
});

shopTest(
  "a bug made and mended within the job is asked against the source that had it",
  PYTHON,
  async (shop, p) => {
    shop.only("T1");
    await shop.start();
    const { seal } = await p.json("status");
    shop.deliverByHand("T1");
    shop.breakOld();
    const { id } = await p.json("amend", "--add", "Mend the gross", "--reason", "broken on the way");
    await p.lc("red", id, "--", shop.language.proof("gross"));
    shop.setBody("gross", "n * 11", "10 * n");
    await p.lc("green", id);
    await shop.gateFinds([], "--seal", seal, "--strict");
  },
);

shopTest("a blocked item within the allowance is a partial delivery", PYTHON, async (shop, p) => {
  await shop.start("--allow-blocked", "1");
  shop.deliverByHand("T1", "T2");
  await p.lc("block", "T3", "--reason", "the rate is undecided");
  const { verdict, exitLine } = await shop.gateFinds([]);
  assert.equal(verdict, "PARTIALLY DELIVERED");
  assert.match(exitLine, /2 of 3 items · 2 proven red→green · .* · 1 blocked/);
  await shop.gateFinds(["too-many-blocked T3"], "--allow-blocked", "0");
  await p.lc("gate", "--allow-blocked", "2", { exits: 2 });
  assert.doesNotMatch(p.read(`${JOB}/REPORT.md`), /DELIVERED/);
});

shopTest("outside git the recorded red stands in, with the same checks", PYTHON, async (shop, p) => {
  await shop.freeze();
  await shop.deliver("T1", "T2");
  await shop.red("T3");
  shop.writeTest("T3", { output: 50 });
  assert.match((await p.lc("green", "T3", { exits: 1 })).stderr, /Check files changed/);
  shop.claim("T3", shop.proof("T3"));
  await shop.gateFinds(["no-red T3"]);
  await shop.deliver("T3");
  assert.deepEqual(exceptionKinds(await shop.gateFinds([])), ["in-place"]);
});

shopTest("in place, a proof may depend on state outside the tree", PYTHON, async (shop, p) => {
  p.write("ROADMAP.md", "- [ ] T1 Load the table\n");
  await shop.start("--in-place");
  await p.lc("red", "T1", "--", "test -f ../table");
  p.write("../table", "");
  await p.lc("green", "T1");
  await shop.gateFinds([]);
});

shopTest(
  "a command runs once on each distinct tree, and --jobs runs proofs side by side",
  PYTHON,
  async (shop, p) => {
    await shop.start("--suite", `echo suite >> '${p.scratch}/runs'; ${PYTHON.suite}`);
    shop.deliverByHand(...ALL_ITEMS);
    // Each proof ends only once the other has begun.
    const meet = (own, other) => `touch ../${own}; until test -f ../${other}; do sleep 0.1; done; `;
    shop.claim("T1", meet("one", "two") + shop.proof("T1"));
    shop.claim("T2", meet("two", "one") + shop.proof("T2"));
    p.write("../runs", "");
    await shop.gateFinds([], "--jobs", "2");
    assert.equal(p.read("../runs"), "suite\n".repeat(3));
  },
);

shopTest("new tests may need what the job added to an old helper", PYTHON, async (shop, p) => {
  shop.only("T1");
  p.write("tests/helper.py", "");
  await shop.start("--oracle", PYTHON.suite);
  shop.deliverByHand("T1");
  p.write("tests/helper.py", "TAX = 42\n");
  shop.writeTest("T1", { output: "__import__('tests.helper').helper.TAX" });
  await shop.gateFinds([], "--strict");
});

shopTest("tests of one name in two files are two proofs", NODE, async (shop, p) => {
  await shop.start();
  shop.deliverByHand(...ALL_ITEMS);
  for (const { name } of Object.values(ITEMS)) p.replace(NODE.testPath(name), `${name}_works`, "works");
  await shop.gateFinds([]);
});

shopTest("a new test module in a file of its own does not break the frozen checks", RUST, async (shop, p) => {
  shop.only("T1");
  await shop.start();
  shop.deliverByHand("T1");
  p.append("src/lib.rs", "#[cfg(test)]\nmod tests;\n");
  p.write("src/tests.rs", "#[test]\nfn tax_is_even() {\n    assert_eq!(super::tax(3) % 2, 0);\n}\n");
  await shop.gateFinds([], "--strict");
});

shopTest("a passing test may print an inner run that fails", PYTHON, async (shop, p) => {
  shop.only("T1");
  await shop.start();
  shop.deliverByHand("T1");
  p.write("tests/inner.py", PYTHON.test("inner", "gross(1)", 0));
  p.append(
    PYTHON.testPath("tax"),
    '        self.assertTrue(__import__("os").system("python3 -m unittest tests.inner"))\n',
  );
  await shop.gateFinds([], "--strict");
});

shopTest("a doctest goes with its function, on the record", PYTEST, async (shop, p) => {
  shop.only("T1");
  const documented = 'def spare():\n    """\n    >>> spare()\n    """\n';
  p.append("shop.py", documented);
  await shop.start("--suite", "python3 -m pytest -q --doctest-modules");
  shop.deliverByHand("T1");
  p.replace("shop.py", documented, "");
  await shop.follow((await shop.gateFinds(["old-checks-broken"])).findings[0].hint);
  assert.deepEqual(exceptionKinds(await shop.gateFinds([])), ["waiver"]);
});
