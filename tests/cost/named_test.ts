import assert from "node:assert/strict";
import { ItemNames } from "../../lib/proof/item_names.ts";
import { namedShare } from "../../lib/proof/named_proof.ts";
import { codesWithIds } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";
import { counted, freeze, withRuns } from "./support.ts";

Deno.test("a test is named after the items whose whole ids stand in its title", () => {
  const names = new ItemNames(["T2", "T21", "T2.1", "T3a", "FR-002", "US1-T2", "4.2", "42", "Ü7"]);
  const titles = {
    "test_t2_band": "T2",
    "TestT2Band": "T2",
    "T21: rounds": "T21",
    "test_t2_1_rounds": "T2.1",
    "test_t2_9_rounds": "T2",
    "test_fr_002_x": "FR-002",
    "TestFR002Saves": "FR-002",
    "saves (fr002)": "FR-002",
    "us1_t2_logs_in": "US1-T2",
    "T2 and T3a agree": "T2 T3a",
    "test_4_2_limit": "4.2",
    "42 sorts": "42",
    "test_ü7": "Ü7",
    "test_t22": "",
    "test_t2b": "",
    "test_at2": "",
    "NFR-002 is quick": "",
    "test_fr_02": "",
    "isn't 2 days late": "",
    "sorts 42 rows": "",
  };
  const found = Object.keys(titles).map((name) => [name, names.itemsIn({ parents: [], name }).join(" ")]);
  assert.deepEqual(Object.fromEntries(found), titles);
  assert.deepEqual(names.itemsIn({ parents: ["T2 bands"], name: "rounds up" }), ["T2"]);
  assert.deepEqual(names.itemsIn({ parents: [], name: "test_t2.py", loadError: true }), []);
});

/** A run of tests such as `{ t1_a: "passed" }`. The status `unloaded` is a file that did not load. */
function runOf(statuses, fields = {}) {
  const tests = Object.entries(statuses).map(([name, status]) => ({
    id: name,
    name,
    parents: [],
    status: status === "unloaded" ? "failed" : status,
    loadError: status === "unloaded",
  }));
  const [passed, failed] = ["passed", "failed"].map((word) => tests.filter(({ status }) => status === word).length);
  const report = { runners: ["tap"], passed, failed, skipped: 0, tests, onlyLoadErrors: false, ...fields.report };
  return { command: "suite", exit: Number(failed > 0), passed: failed === 0, tail: "", ...fields, report };
}

Deno.test("a named test is red only where it is seen to fail, or could not be loaded", () => {
  const named = { names: new ItemNames(["T1", "T2"]), tests: [] };
  const onHead = runOf({ t1_a: "passed", t2_a: "failed" });
  const outcome = (onBase, atFreeze) => {
    const { passed, unreached } = namedShare("T1", named, onHead, { atFreeze }).share.of(onBase);
    return unreached ? "unreached" : passed ? "passed" : "red";
  };
  assert.deepEqual(["T1", "T2"].map((id) => namedShare(id, named, onHead).passed), [true, false]);
  assert.equal(outcome(runOf({ t1_a: "failed" })), "red");
  assert.equal(outcome(runOf({ file: "unloaded" })), "red");
  assert.equal(outcome(runOf({ t1_a: "passed", t2_a: "failed" })), "passed");
  assert.equal(outcome(runOf({ t1_at_noon: "passed", file: "unloaded" })), "passed", "its name varies");
  assert.equal(outcome(runOf({ file: "unloaded" }), runOf({ t1_a: "passed" })), "passed", "it is an earlier plan's");
  assert.equal(outcome(runOf({ t2_a: "failed" })), "unreached");
  assert.equal(outcome(runOf({ file: "unloaded" }, { timedOut: true })), "unreached");
  assert.equal(outcome(runOf({ file: "unloaded" }, { report: { passed: 1 } })), "unreached", "passes are not listed");
});

const SUITE = "python3 -m unittest -v";
const band = (n) => `def band${n}(grams):\n    return grams * ${n + 1}\n\n`;
const rated = (n) => `self.assertEqual([post.band${n}(7), post.band${n}(9)], [${7 * (n + 1)}, ${9 * (n + 1)}])`;
const testsOf = (bodies) =>
  "import unittest, post\nclass Bands(unittest.TestCase):\n" +
  Object.entries(bodies).map(([name, body]) => `    def test_${name}(self):\n        ${body}\n`).join("");

async function start(p, items, suite = SUITE) {
  p.write(".gitignore", "__pycache__\n");
  p.write("post.py", band(0));
  p.write("test_old.py", testsOf({ old: rated(0) }));
  await freeze(p, Array.from({ length: items }, (_, at) => `T${at + 1} Give the rate of a band`), suite);
}

projectTest("named items share the suite's runs, and each answers for its own tests", async (p) => {
  await start(p, 3, counted(p, SUITE));
  p.append("post.py", [1, 2, 3].map(band).join(""));
  const bodies = { t1_low: rated(1), t1_high: rated(1), t2_band: rated(2), t3_band: rated(3) };
  p.write("test_bands.py", testsOf(bodies));
  assert.deepEqual((await p.json("green", "--named")).green.map(({ tests }) => tests.length), [2, 1, 1]);
  const { runs, items, lines } = await withRuns(p, "gate", "--strict", "--deny", "warnings");
  assert.deepEqual([runs, lines.notRun], [6, []]);
  const { grade, ran, tests, fix } = items[1];
  assert.deepEqual([grade, ran, tests, fix], ["tested", undefined, ["test_bands.py::Bands::test_t2_band"], [
    "post.py:7-8",
  ]]);

  const { t1_high: _, ...fewer } = bodies;
  p.write("test_bands.py", testsOf({ ...fewer, t3_band: "post.band3" }));
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["proof-failed T1", "hollow-test T3"]);
  assert.match((await p.lc("green", "T1")).stdout, /1 item went green: T1/);
});

projectTest("a name proves nothing where its test fails, held before, is hollow or is shared", async (p) => {
  await start(p, 7);
  p.append("post.py", `${[1, 2, 4, 5].map(band).join("")}def table():\n    return [1]\n\nFIRST = table()[0]\n`);
  p.write(
    "test_bands.py",
    testsOf({
      t1_band: rated(1),
      t2_band: rated(2),
      t2_wrong: "self.assertEqual(post.band2(1), 9)",
      t3_band: rated(0),
      t4_is_there: "self.assertTrue(hasattr(post, 'band4'))",
      t4_old: rated(0),
      t5_t6_band: rated(5),
    }),
  );
  p.write("test_later.py", "from post import band7\n");
  const { green, findings, unnamed, warnings } = await p.json("green", "--named", { exits: 1 });
  assert.deepEqual(green.map(({ id }) => id), ["T1"]);
  assert.deepEqual(codesWithIds(findings), ["proof-failed T2", "never-red T3", "hollow-test T4"]);
  assert.deepEqual(unnamed, ["T5", "T6", "T7"]);
  assert.match(warnings[0], /several items proves none: .*test_t5_t6_band/);
  assert.match(warnings[1], /did not load[^]*cannot import name 'band7'/);
});

projectTest("where the suite only counts its passes, the refusal gives the command that names them", async (p) => {
  await start(p, 1, "python3 -m unittest");
  p.append("post.py", band(1));
  p.write("test_bands.py", testsOf({ t1_band: rated(1) }));
  assert.match((await p.lc("green", "--named", { exits: 1 })).stderr, /`lc green --named -- 'python3 -m unittest -v'`/);
});

projectTest("under Mocha, named tests are reached on base in spite of --bail", async (p) => {
  const test = (title, body) => `it("${title}", () => assert.equal(${body}));\n`;
  const start = 'const assert = require("assert"), post = require("../post.js");\n';
  p.write("post.js", "exports.fee = function (n) {\n  return 1;\n};\n");
  p.write("test/a.js", start + Array.from({ length: 10 }, (_, at) => test(`old ${at}`, "post.fee(0), 1")).join(""));
  await freeze(p, ["T1 Charge by weight", "T2 Credit a return"], "mocha --bail");
  p.replace("post.js", "return 1", "return 1 + n * 2");
  p.write("test/b.js", start + test("T1 by weight", "post.fee(4), 9") + test("T2 a return", "post.fee(-3), -5"));
  assert.equal((await p.json("green", "--named")).green.length, 2);
}, { needs: ["mocha"] });
