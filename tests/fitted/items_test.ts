import assert from "node:assert/strict";
import { cites } from "../../lib/fitted/item_tests.ts";
import { ask, report, subject } from "./support.ts";

const FITTED = "def postage(grams):\n    if grams == 340:\n        return 51\n    return grams // 7\n";
const TEST = "def test_letter():\n    assert postage(340) == 51\n";
const failing = (...tests) =>
  report({ tests: tests.map((test) => ({ id: test.name, parents: [], status: "failed", ...test })) });
const summary = (findings) => findings.map(({ code, id, location }) => `${code} ${id ?? "-"} ${location}`);

Deno.test("a finding shows the source beside the test, and how to clear it", async () => {
  const { findings } = await ask({ "post.py": FITTED, "test_post.py": TEST });
  assert.deepEqual(findings, [{
    code: "fitted-branch",
    id: "R1",
    location: "post.py:2",
    message: "A branch gives 51 for 340, the very pair that the test asserts",
    hint: "Write the general rule, so that other inputs work too. If this code is intended, waive it: " +
      "`Lc-Waive: fitted-branch post.py <why>` in a commit message, or for one run `--waive fitted-branch:post.py`",
    detail: "post.py:2       if grams == 340:\npost.py:3       return 51\ntest_post.py:2  assert postage(340) == 51",
  }]);
});

Deno.test("a finding shows the row of a table-driven test", async () => {
  const rows =
    '@parametrize("grams,cents", [\n    (20, 3),\n    (340, 51),\n])\ndef test_it(grams, cents):\n    assert postage(grams) == cents\n';
  const { findings: [{ detail }] } = await ask({ "post.py": FITTED, "test_post.py": rows });
  assert.match(detail, /test_post.py:3 +\(340, 51\),\ntest_post.py:6 +assert/);
});

Deno.test("the finding is on the item whose test is mirrored, wherever the fixes point", async () => {
  const files = {
    "post.py": FITTED,
    "test_post.py": `def test_zone():\n    assert zone("eu") == 2\n${TEST}`,
  };
  for (
    const clue of [{ proof: "pytest test_post.py::test_letter" }, {
      redReport: failing({ name: "test_letter[340]" }),
    }]
  ) {
    const items = [
      subject({ id: "A", proof: "pytest test_post.py::test_zone", fix: ["post.py:1-4"] }),
      subject({ id: "B", proof: "pytest test_post.py -k letter", fix: ["README.md:1"], ...clue }),
    ];
    assert.deepEqual(summary((await ask(files, { items })).findings), ["fitted-branch B post.py:2"]);
  }
});

Deno.test("a test that was there at the freeze counts, however the item points to it", async () => {
  const before = { "tests/test_post.py": TEST, "tests/test_zone.py": "def test_zone():\n    pass\n" };
  const clues = [
    { proof: "pytest tests/test_post.py" },
    { proof: "python3 -m unittest tests.test_post" },
    { redReport: failing({ name: "test_letter", file: "tests/test_post.py" }) },
    { redReport: failing({ name: "test_letter" }) },
    { proof: "sh check.sh" },
  ];
  for (const clue of clues) {
    const { findings } = await ask({ ...before, "post.py": FITTED }, { before, items: [subject(clue)] });
    assert.equal(findings.length, 1, JSON.stringify(clue));
  }
});

Deno.test("an old test that is no item's is left alone", async () => {
  const before = { "tests/test_post.py": TEST, "tests/test_zone.py": "def test_zone():\n    pass\n" };
  const items = [subject({ proof: "pytest tests/test_zone.py" })];
  assert.deepEqual((await ask({ ...before, "post.py": FITTED }, { before, items })).findings, []);
});

Deno.test("a Rust test in a source file that the job left alone counts", async () => {
  const before = {
    "src/cart.rs": "#[cfg(test)]\nmod tests {\n#[test]\nfn letter() { assert_eq!(postage(340), 51); }\n}\n",
  };
  const files = {
    ...before,
    "src/post.rs": "pub fn postage(grams: u32) -> u32 { if grams == 340 { 51 } else { 0 } }\n",
  };
  const items = [subject({ redReport: failing({ name: "letter", parents: ["cart", "tests"] }) })];
  assert.deepEqual(summary((await ask(files, { before, items })).findings), [
    "fitted-branch R1 src/post.rs:1",
  ]);
});

Deno.test("a script with no extension is read in the language of its #! line", async () => {
  const { findings } = await ask({ "bin/post": `#!/usr/bin/env python3\n${FITTED}`, "test_post.py": TEST });
  assert.deepEqual(summary(findings), ["fitted-branch R1 bin/post:3"]);
});

Deno.test("code that cannot be read is a warning, and prose and data are not", async () => {
  const { findings, warnings, inOtherLanguages } = await ask({
    "post.rb": "def postage(grams) = 51\n",
    "run": "#!/bin/sh\necho 51\n",
    "long.py": "x = 1\n".repeat(200_000),
    "deep.js": `x = ${"[".repeat(5000)}${"]".repeat(5000)};`,
    "README.md": "# Post\n",
    "rates.json": "{}",
    "LICENSE": "MIT",
    ".gitignore": "out\n",
  });
  assert.deepEqual(findings, []);
  assert.deepEqual(summary(warnings), ["not-examined - long.py", "not-examined - deep.js:1"]);
  assert.deepEqual(inOtherLanguages, ["post.rb", "run"]);
});

Deno.test("a proof's script in another language is named as not examined, and test data is not", async () => {
  const files = { "post.py": FITTED, "tests/post.sh": "post 340 | grep 51\n", "tests/340.expected": "51\n" };
  const { inOtherLanguages } = await ask(files, { items: [subject({ proof: "sh tests/post.sh" })] });
  assert.deepEqual(inOtherLanguages, ["tests/post.sh"]);
});

Deno.test("a function that does not parse is a warning, and the rest of its file is read", async () => {
  const files = { "post.py": `def odd(a):\n    return a +* 2\n\n${FITTED}`, "test_post.py": TEST };
  const { findings, warnings } = await ask(files);
  assert.deepEqual(summary(findings), ["fitted-branch R1 post.py:5"]);
  assert.match(warnings[0].message, /odd\(\) in post.py does not parse at line 2/);
  const untouched = await ask(files, { before: { "post.py": "def odd(a):\n    return a +* 2\n" } });
  assert.deepEqual(untouched.warnings, []);
});

Deno.test("a test with more cases than can be read is a warning", async () => {
  const loops = Array.from({ length: 12 }, (_, n) => `${" ".repeat(n)}for x in (2, 3, 4, 5):\n`).join("");
  const { warnings } = await ask({ "post.py": FITTED, "test_post.py": `${loops}${" ".repeat(12)}pass\n` });
  assert.deepEqual(summary(warnings), ["not-examined - test_post.py"]);
});

Deno.test("a fix is read in each form that a ledger takes", () => {
  for (const citation of ["post.py", "./post.py:3,7-9", "post.py:7–9", "post.py#L7-L9", "post.py:8 (the rate)"]) {
    assert(cites(subject({ fix: [citation] }), "post.py", [8, 8]), citation);
  }
  assert(!cites(subject({ fix: ["post.py:3,5-7"] }), "post.py", [8, 8]));
});
