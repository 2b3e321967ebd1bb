import assert from "node:assert/strict";
import { codesWithIds } from "../support/findings.ts";
import { JOB, NODE, PYTHON, shopTest } from "../support/shop.ts";

shopTest("a batch of items is graded, and each cites what is its own", PYTHON, async (shop, p) => {
  p.replace("ROADMAP.md", "Work out the net", "Mention the tax in the README");
  await shop.start("--deny", "warnings");
  for (const id of ["T1", "T2"]) {
    shop.writeTest(id);
    shop.implement(id);
  }
  p.write("README.md", "Tax doubles.\n");
  for (const id of ["T1", "T2"]) await p.lc("green", id, "--", shop.proof(id));
  await p.lc("green", "T3", "--", "grep -q Tax README.md");
  const { items, lines } = await shop.gateFinds([]);
  assert.deepEqual(
    items.map(({ grade, ran, fix, evidence }) => [grade, ran, fix, evidence.map((text) => text.split(":")[0])]),
    [
      ["tested", ["shop.py:6"], ["shop.py:6"], ["tests/test_tax.py"]],
      ["tested", ["shop.py:10"], ["shop.py:10"], ["tests/test_fee.py"]],
      ["inspected", [], ["README.md:1"], ["README.md"]],
    ],
  );
  assert.deepEqual(lines, { changed: 2, run: 2, notRun: [] });
  assert.match(p.read(`${JOB}/REPORT.md`), /^\+ T2 +10 +return n \+ 7$/m);
});

shopTest(
  "a grep for new code is told at the green, and the report shows the lines that nothing runs",
  NODE,
  async (shop, p) => {
    p.write("ROADMAP.md", "- [ ] T1 Refund a parcel\n- [ ] T2 Stop using the word net\n");
    await shop.start();
    p.append("shop.cjs", NODE.define("refund", "n - 1"));
    p.replace("shop.cjs", NODE.define("net", "n"), "");
    assert.match((await p.lc("green", "T1", "--", "grep -q refund shop.cjs")).stderr, /\[proof-only-reads\]/);
    assert.equal((await p.lc("green", "T2", "--", "! grep -qw net shop.cjs")).stderr, "");
    const { warnings } = await shop.gateFinds([], "--strict");
    assert.deepEqual(codesWithIds(warnings), ["proof-only-reads T1", "untested-code T1"]);
    assert.match(p.read(`${JOB}/REPORT.md`), /## Lines that nothing runs \(2\)[^]*! not run +11 +return n - 1;/);
  },
);

shopTest(
  "a proof that the marks break leaves its item unwatched, and says nothing of lines",
  PYTHON,
  async (shop, p) => {
    p.write("ROADMAP.md", "- [ ] T1 Work out the tax\n");
    const short = "test $(wc -c < shop.py) -lt 200 && ";
    await shop.start("--deny", "warnings", "--suite", short + PYTHON.suite);
    shop.deliverByHand("T1");
    shop.claim("T1", short + shop.proof("T1"));
    const { items: [{ grade, ran }], lines } = await shop.gateFinds([]);
    assert.deepEqual([grade, ran, lines], ["unwatched", undefined, undefined]);
  },
);

shopTest("an item that another's edit turned green is reported as met by earlier work", PYTHON, async (shop, p) => {
  p.write("ROADMAP.md", "- [ ] T1 Work out the tax\n- [ ] T2 Tax large sums too\n");
  await shop.start();
  p.write("tests/test_large.py", PYTHON.test("large", "tax(900)", 1800));
  await p.lc("red", "T2", "--", PYTHON.proof("large"));
  await shop.deliver("T1");
  await p.lc("green", "T2");
  assert.deepEqual((await shop.gateFinds([])).items.map(({ metByEarlierWork }) => metByEarlierWork), [undefined, true]);
});

shopTest(
  "a claim whose function the proof never runs, a stub and a skipped test are found",
  PYTHON,
  async (shop, p) => {
    p.write("ROADMAP.md", "- [ ] T1 gross includes the tax\n- [ ] T2 Work out the fee, with a rebate\n");
    await shop.start();
    shop.deliverByHand("T1", "T2");
    p.append(
      PYTHON.testPath("fee"),
      '\n    @unittest.skip("later")\n    def test_rebate(self):\n        self.assertEqual(shop.rebate(5), 1)\n',
    );
    p.append("shop.py", "def rebate(n):\n    raise NotImplementedError\n");
    assert.deepEqual(codesWithIds((await shop.gateFinds(["placeholder T2"])).warnings), [
      "weak-test T2",
      "claim-unmatched T1",
    ]);
  },
);
