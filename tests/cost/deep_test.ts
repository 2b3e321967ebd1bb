import assert from "node:assert/strict";
import { Program } from "../../lib/code/program.ts";
import { withLoopLimits } from "../../lib/fitted/loop_limits.ts";
import { MutantBatch } from "../../lib/fitted/mutant_batch.ts";
import { mutantsIn } from "../../lib/fitted/mutants.ts";
import { projectTest } from "../support/project.ts";

/** Commits `before`, writes `after` on top, and runs the gate with `--deep` on that change. */
async function deepGate(p, suite, before, after) {
  p.writeAll(before);
  await p.commit();
  p.writeAll(after);
  const { warnings, exitLine } = await p.json("gate", "--base", "HEAD", "--suite", suite, "--deep");
  return {
    score: /\d+ of \d+ mutants killed/.exec(exitLine)[0],
    survivors: warnings.map(({ message }) => message.replace("Every proof still passed when ", "")),
  };
}

const tenOf = (text) => Array.from({ length: 10 }, (_, at) => text(at)).join("");
const lines = (p, path) => p.read(path).split("\n").length - 1;

projectTest("--deep runs the tests that reach a mutant, and a test that needs another kills nothing", async (p) => {
  const tests = `import unittest, post
class T(unittest.TestCase):
${
    tenOf((n) =>
      `    def test_a${n}(self):\n        open("${p.scratch}/others", "a").write("\\n")\n        T.ready = True\n`
    )
  }
    def test_fee(self):
        self.assertEqual([post.fee(2), post.fee(5)], [7, 10])
    def test_tax(self):
        self.assertTrue(self.ready and post.tax(1))
`;
  const source = (fee, tax) => `def fee(n):\n    return ${fee}\ndef tax(n):\n    return ${tax}\n`;
  const before = { "post.py": source("n", "n"), "test_post.py": tests };
  const seen = await deepGate(p, "python3 -m unittest", before, { "post.py": source("n + 5", "-n or 7 ") });
  assert.deepEqual(seen, { score: "2 of 4 mutants killed", survivors: ["or became and", "7 became 8"] });
  // Head, base twice, the watched copy, and the two survivors.
  assert.equal(lines(p, "../others"), 6 * 10);
});

projectTest("--deep tries Mocha's mutants in one process", async (p) => {
  const tests = `const assert = require("assert"), { fee } = require("../post.js");
${tenOf((n) => `it("waits ${n}", () => {});\n`)}
before((done) => setTimeout(done, 40));
it("adds", () => assert.deepEqual([fee(2), fee(5)], [11, 20]));
`;
  const source = (body) => `exports.fee = function (n) {\n${body}\n};\n`;
  const after = { "post.js": source("  if (!n) throw new RangeError();\n  const unused = 7;\n  return n * 3 + 5;") };
  const suite = `echo >> '${p.scratch}/runs'; mocha`;
  const seen = await deepGate(p, suite, { "post.js": source("  return n;"), "test/post.js": tests }, after);
  assert.deepEqual(seen, { score: "5 of 7 mutants killed", survivors: ["!n became false", "7 became 8"] });
  // Head, base twice, the watched copy, all the mutants, and both survivors together.
  assert.equal(lines(p, "../runs"), 6);
}, { needs: ["mocha"] });

projectTest("--deep builds Go's mutants together, without one that does not compile, and ends a loop", async (p) => {
  const source = (body) => `package post\n\nfunc Steps(n int) int {\n${body}\n}\n`;
  const before = {
    "go.mod": "module example.invalid/post\n\ngo 1.19\n",
    "post.go": source("\treturn n"),
    "post_test.go":
      'package post\n\nimport "testing"\n\nfunc TestSteps(t *testing.T) {\n\tif Steps(3) != 6 {\n\t\tt.Fatal()\n\t}\n}\n',
  };
  const after = {
    "post.go": source("\tsum, step := n, n\n\tfor sum < n+n {\n\t\tsum += step\n\t\tn = n / 1\n\t}\n\treturn sum"),
  };
  const suite = `cksum post.go >> '${p.scratch}/built'; go test -vet=off`;
  const seen = await deepGate(p, suite, before, after);
  assert.deepEqual(seen, { score: "3 of 5 mutants killed", survivors: ["/ became *", "1 became 2"] });
  // One build runs with no mutant, and then with each of five.
  const runsOfEach = Map.groupBy(p.read("../built").split("\n"), (checksum) => checksum).values();
  assert.equal(Math.max(...runsOfEach.map(({ length }) => length)), 6);
}, { needs: ["go"] });

projectTest("a loop that never ends fails by its count", async (p) => {
  const loops = [
    ["python3", "loop.py", "def spin(n):\n    while n: n += 1\nwhile False:\n    pass\nspin(1)\n"],
    ["node", "loop.js", "let n = 1\nif (n) while (!n) {}\nouter: for (;;) { for (const x of [1]) continue outer }\n"],
  ];
  for (const [program, path, text] of loops) {
    p.write(path, withLoopLimits((await Program.of(path, text)).grammar, text));
    assert.match((await p.run([program, path])).stderr, /Error: lc: this loop does not end/);
  }
});

Deno.test("a batch blames the mutant at whose line the compiler stops", async () => {
  const text = "class Post {\n  Post() { this(1); }\n  int fee(int n) {\n    return n * 3;\n  }\n}\n";
  const batch = new MutantBatch(mutantsIn(await Program.of("src/Post.java", text)));
  assert.deepEqual(batch.mutants.map(({ change }) => change), ["* became +", "3 became 4"]);
  const lineOf = (code) => batch.files.get("src/Post.java").split("\n").findIndex((line) => line.includes(code)) + 1;
  const blamed = (output) => batch.blamedIn(output).map(({ change }) => change);
  assert.deepEqual(blamed(`[ERROR] /x/src/Post.java:[${lineOf("n * 4")},9] no`), ["3 became 4"]);
  assert.deepEqual(blamed(`src/Post.java:${lineOf("n * 3")}: error: no`), []);
});

projectTest("--deep tries the test file that went green first, and stops at its first failure", async (p) => {
  const header = 'import assert from "node:assert";\nimport { fee } from "./post.js";\n';
  const noting = (file) => `Deno.writeTextFileSync(${JSON.stringify(`${p.scratch}/${file}`)}, "\\n", { append: true })`;
  const before = {
    "post.js": "export const fee = (n) => n;\n",
    "a_test.js": `${header}${noting("others")};\n${tenOf((n) => `Deno.test("waits ${n}", () => {});\n`)}`,
    "b_test.js": "",
    "c_test.js": "",
    "fee_test.js": `${header}Deno.test("adds", () => assert(fee(2) - fee(0) === 2 && fee(1) > 5));
Deno.test("comes later", () => ${noting("later")});\n`,
  };
  const seen = await deepGate(p, "deno test -A", before, { "post.js": "export const fee = (n) => n + 5;\n" });
  assert.deepEqual(seen, { score: "1 of 2 mutants killed", survivors: ["5 became 6"] });
  // Head, base twice, the watched copy and the survivor; the second file also has the control and the survivor's own.
  assert.deepEqual([lines(p, "../others"), lines(p, "../later")], [5, 7]);
});

projectTest("a loop that really turns a million times kills no mutant that adds a turn", async (p) => {
  const source = (body) =>
    `const next = (n) => n + 1;\nexports.count = function () {\n  let n = 0;\n${body}  return n;\n};\n`;
  const before = { "post.js": source(""), "test.js": 'require("assert")(require("./post.js").count() > 5);\n' };
  const seen = await deepGate(p, "node test.js", before, {
    "post.js": source("  while (n < 1000000) {\n    n = next(n);\n  }\n"),
  });
  assert.deepEqual(seen.survivors, ["< became <=", "1000000 became 1000001"]);
});
