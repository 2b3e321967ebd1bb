import assert from "node:assert/strict";
import { jsonl } from "../support/project.ts";
import { exceptionKinds, JOB, PYTHON, shopTest } from "../support/shop.ts";

shopTest("a hard-coded answer is waived only by a decision that names it", PYTHON, async (shop, p) => {
  p.write("ROADMAP.md", "- [ ] T1 Work out the tax\n");
  await shop.start();
  shop.writeTest("T1");
  shop.implement("T1", "42 if n == 21 else n * 3");
  shop.claim("T1", shop.proof("T1"));
  await p.lc("decide", "--question", "Round up or down?", "--resolution", "Down", "--affects", "T1");
  const [{ hint }] = (await shop.gateFinds(["fitted-branch T1"])).findings;
  await shop.follow(hint);
  assert.deepEqual(exceptionKinds(await shop.gateFinds([])), ["waiver"]);

  // The same first decision, as format 1 stored it.
  p.write(`${JOB}/decisions.jsonl`, jsonl([{ id: "D-1", question: "Round?", resolution: "Down", affects: ["T1"] }]));
  await shop.gateFinds(["strict-exception"], "--strict");
});

shopTest("--deny at the freeze is sealed, and what cannot be waived is bad input", PYTHON, async (shop, p) => {
  await shop.start("--deny", "source-unreadable");
  assert.match(p.read(`${JOB}/contract.jsonc`), /"format": 2/);
  p.remove("ROADMAP.md");
  assert.ok((await p.json("gate", { exits: 1 })).findings.some(({ code }) => code === "source-unreadable"));
  const decide = ["decide", "--question", "Skip?", "--resolution", "Yes", "--waive"];
  assert.match((await p.lc(...decide, "no-verdict", "--affects", "T1", { exits: 2 })).stderr, /has to be fixed/);
  assert.match((await p.lc(...decide, "hollow-test", { exits: 2 })).stderr, /--affects/);
  assert.match((await p.lc("gate", "--warn", "hollow-test", { exits: 2 })).stderr, /--warn goes only with --base/);
  assert.equal(p.read(`${JOB}/decisions.jsonl`), "");
});

shopTest("a skipped test that is waived is not counted as proven", PYTHON, async (shop, p) => {
  p.write("ROADMAP.md", "- [ ] T3 Work out the net\n");
  await shop.start();
  shop.writeTest("T3");
  shop.implement("T3", "__import__('unittest').TestCase().skipTest('')");
  shop.claim("T3", `${shop.proof("T3")} tests.test_gross`);
  await shop.follow((await shop.gateFinds(["tests-dodged T3"])).findings[0].hint);
  assert.doesNotMatch((await shop.gateFinds([])).exitLine, /proven/);
});

shopTest(
  "on a branch, --warn lets an error through, and a waiver that matches nothing is named",
  PYTHON,
  async (shop, p) => {
    await p.commit();
    shop.breakOld({ retest: true });
    const flags = ["--base", "main", "--suite", PYTHON.suite, "--warn", "old-checks-broken", "--waive", "gone.py"];
    const result = await shop.gateFinds([], ...flags, "--deny", "warnings");
    assert.deepEqual(result.warnings.map(({ code }) => code), ["old-checks-broken", "waiver-unused"]);
    assert.deepEqual(exceptionKinds(result), ["warned"]);
  },
);
