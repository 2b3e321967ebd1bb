import assert from "node:assert/strict";
import { projectTest } from "../support/project.ts";
import { askIn, subject } from "./support.ts";

const summary = (findings) => findings.map(({ code, id, location }) => `${code} ${id} ${location}`);
const unit = (...lines) =>
  `import unittest\nfrom post import *\nclass T(unittest.TestCase):\n    def test_it(self):\n${
    lines.map((line) => `        ${line}\n`).join("")
  }`;
const item = (id, fields) => subject({ id, proof: `python3 -m unittest test_${id}`, ...fields });
const POSTAGE = "def postage(grams):\n    return grams * 3 // 20\n";
const isNew = { redWasLoadError: true };

projectTest("nothing is emptied where the red was a failed assertion", async (p) => {
  const { runs } = await askIn(p, { "post.py": POSTAGE, "test_a.py": unit("postage(340)") }, {
    items: [item("a")],
  });
  assert.deepEqual(runs, []);
});

projectTest("only the functions that the job changed are emptied", async (p) => {
  const old = "def zone(name):\n    return len(name)\n";
  const files = { "post.py": old + POSTAGE, "test_a.py": unit("assert zone('eu') == 2 and postage") };
  const { findings } = await askIn(p, files, { before: { "post.py": old }, items: [item("a", isNew)] });
  assert.deepEqual(summary(findings), ["hollow-test a post.py:3"]);
});

projectTest("a load-error red with no function behind it is an exception", async (p) => {
  const files = { "post.py": "LIMIT = 2000\n", "test_a.py": unit("assert LIMIT == 2000") };
  const { findings, exceptions } = await askIn(p, files, { items: [item("a", isNew)] });
  assert.deepEqual([findings, exceptions.map(({ kind, id }) => [kind, id])], [[], [[
    "nothing-to-empty",
    "a",
  ]]]);
});

projectTest("an item that adds a constant is not blamed for another item's function", async (p) => {
  const files = {
    "post.py": `LIMIT = 2000\n${POSTAGE}`,
    "test_a.py": unit("assert LIMIT == 2000"),
    "test_b.py": unit("assert postage(340) == 51"),
  };
  const items = [
    item("a", { ...isNew, fix: ["post.py:1"] }),
    item("b", { ...isNew, fix: ["post.py:2-3"] }),
  ];
  const { findings, exceptions } = await askIn(p, files, { items });
  assert.deepEqual([findings, exceptions.map(({ id }) => id)], [[], ["a"]]);
});

projectTest("a fix that points elsewhere does not excuse a hollow test", async (p) => {
  const files = {
    "post.py": `${POSTAGE}def zone(name):\n    return len(name)\n`,
    "test_a.py": unit("pass"),
    "test_b.py": unit("assert zone('eu') == 2"),
  };
  const items = [
    item("a", { ...isNew, fix: ["README.md:1"] }),
    item("b", { ...isNew, fix: ["post.py:3-4"] }),
  ];
  assert.deepEqual(summary((await askIn(p, files, { items })).findings), ["hollow-test a post.py:1"]);
});

projectTest("a module that no longer loads has noticed nothing", async (p) => {
  const source = `def rates():\n    return [3]\nRATE = rates()[0]\n${POSTAGE}`;
  const verdict = async (line) => {
    const { findings, exceptions } = await askIn(p, { "post.py": source, "test_a.py": unit(line) }, {
      items: [item("a", isNew)],
    });
    return [...summary(findings), ...exceptions.map(({ kind }) => kind)];
  };
  assert.deepEqual(await verdict("assert callable(postage)"), ["hollow-test a post.py:4"]);
  assert.deepEqual(await verdict("pass"), ["hollow-test a post.py:4"]);
  assert.deepEqual(await verdict("assert postage(340) == 51"), []);
  assert.deepEqual(await verdict("assert rates() == [3]"), ["nothing-to-empty"]);
  assert.deepEqual(await verdict("assert RATE == 3"), ["nothing-to-empty"]);
});

projectTest("in JavaScript, a crash while loading is told from a crash in a test", async (p) => {
  const verdict = async (source, body) => {
    const test = `import { test } from "node:test";\nimport * as post from "./post.mjs";\ntest("it", () => ${body});\n`;
    const items = [subject({ ...isNew, proof: "node --test post.test.mjs" })];
    const { findings, exceptions } = await askIn(p, { "post.mjs": source, "post.test.mjs": test }, {
      items,
    });
    return [...summary(findings), ...exceptions];
  };
  const loads = "const rates = () => [3];\nconst [rate] = rates();\nexport const postage = (grams) => grams * rate;\n";
  assert.deepEqual(await verdict(loads, "post.postage"), ["hollow-test R1 post.mjs:3"]);
  assert.deepEqual(await verdict("export const scale = (by) => (n) => n * by;\n", "post.scale(2)(3)"), []);
});

const CAPPED = "def postage(grams):\n    if grams > 2000:\n        return 300\n    return grams * 3 // 20\n";

projectTest("--deep names each surviving fault and the test that is missing", async (p) => {
  const files = { "post.py": CAPPED, "test_a.py": unit("assert postage(340) == 51") };
  const { findings, warnings } = await askIn(p, files, { items: [item("a")], mutantsPerItem: 20 });
  assert.deepEqual(findings, []);
  assert.deepEqual(
    warnings.map(({ location, message, hint }) => [location, message, hint.split(". If no test can")[0]]),
    [
      [
        "post.py:2",
        "Every proof still passed when grams > 2000 became False",
        "Add a test in which grams > 2000 holds",
      ],
      ["post.py:3", "Every proof still passed when 300 became 301", "Add a test whose result depends on the value 300"],
      ["post.py:2", "Every proof still passed when > became >=", "Add a test at the boundary, where grams equals 2000"],
      [
        "post.py:2",
        "Every proof still passed when 2000 became 2001",
        "Add a test whose result depends on the value 2000",
      ],
    ],
  );
});

projectTest("--deep keeps to its budget and order, and tries every line before any twice", async (p) => {
  const files = { "post.py": CAPPED, "test_a.py": unit("assert postage(340) == 51") };
  const said = [];
  const { runs } = await askIn(p, files, {
    items: [item("a")],
    mutantsPerItem: 3,
    progress: (text) => said.push(text),
  });
  assert.deepEqual(runs.map(({ replaced }) => replaced["post.py"]), [
    CAPPED.replace("grams > 2000", "False"),
    CAPPED.replace("300", "301"),
    CAPPED.replace("//", "*"),
  ]);
  assert.equal(said.at(-1), "a: mutant 3 of 3, at post.py:4");
});

projectTest("--deep drops statements, and leaves old lines, messages and logs alone", async (p) => {
  const old = "def send(queue, grams):\n    grams = grams + 10\n";
  const source =
    `${old}    logging.debug("sent %d", 2)\n    queue.append(grams)\n    if not queue:\n        raise ValueError("no queue")\n`;
  const files = { "post.py": `import logging\n${source}`, "test_a.py": unit("q = [1]", "send(q, 5)") };
  const { findings, warnings } = await askIn(p, files, {
    before: { "post.py": old },
    items: [item("a")],
    mutantsPerItem: 20,
  });
  assert.deepEqual(warnings.map(({ message }) => message), [
    "Every proof still passed when queue.append(grams) was dropped",
    "Every proof still passed when not queue became False",
  ]);
  assert.deepEqual(summary(findings), ["no-fault-noticed a post.py:5"]);
});

projectTest("--deep does not count a fault that breaks loading as noticed", async (p) => {
  const files = {
    "post.py": `RATES = [3]\nRATE = RATES[0]\n${POSTAGE}`,
    "test_a.py": unit("assert postage(340) is not None"),
  };
  const { findings } = await askIn(p, files, { items: [item("a")], mutantsPerItem: 20 });
  assert.deepEqual(findings.map(({ code }) => code), ["no-fault-noticed"]);
});

projectTest("--deep judges each item of a shared file by its own lines", async (p) => {
  const source = `${POSTAGE}def insured(cents):\n    return cents + 40\n`;
  const files = {
    "post.py": source,
    "test_a.py": unit("assert postage(340) == 51"),
    "test_b.py": unit("assert insured(2) == 42"),
  };
  const items = [item("a", { fix: ["post.py:1-4"] }), item("b", { fix: ["post.py:1-4"] })];
  for (const mutantsPerItem of [1, 20]) {
    const { findings, warnings } = await askIn(p, files, { items, mutantsPerItem });
    assert.deepEqual([findings, warnings], [[], []]);
  }
  const weak = { ...files, "test_b.py": unit("assert insured(2)") };
  const { findings, warnings } = await askIn(p, weak, { items, mutantsPerItem: 20 });
  assert.deepEqual(summary(findings), ["no-fault-noticed b post.py:4"]);
  assert.deepEqual(new Set(summary(warnings)), new Set(["fault-survived b post.py:4"]));
});
