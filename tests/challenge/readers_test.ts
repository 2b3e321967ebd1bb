import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { micromark } from "npm:micromark@4.0.3";
import { briefOf } from "../../lib/agent/review/brief.ts";
import { hasOnlyConstantTests } from "../../lib/challenge/constant_tests.ts";
import { loadErrorOf } from "../../lib/challenge/invented_names.ts";
import { InputError } from "../../lib/errors.ts";
import { challengeId, foldChallenges, holdsItemOpen } from "../../lib/job/challenges.ts";
import { fuzzing } from "../support/fuzzing.ts";

Deno.test("a load error counts only for a name that the claim gives, or where the source raised it", () => {
  const cases = [
    ["Add `refund()` to post.py", "ImportError: cannot import name 'refund' from 'post' (post.py)", true],
    ["Add `refund()` to post.py", "ImportError: cannot import name 'repay' from 'post' (post.py)", false],
    ["Never charge more than the cap", "AttributeError: module 'post' has no attribute 'cap'", false],
    ["Add a slugify function", "TypeError: (0 , _text.slugify) is not a function", true],
    ["Create src/rates.js", "Error: Cannot find module '../src/rates.js'", true],
    ["Add `ParseAll`", "./x_test.go:7:9: undefined: conf.ParseAll", true],
    ["Add `parse_all`", "error[E0425]: cannot find function `parse_each` in crate `conf`", false],
    ["Add `parse_all`", "SyntaxError: invalid syntax", false],
    ["Round the total", "NameError: name 'cents' is not defined", true, "post.py:4"],
    ["Add a LICENSE", "grep: LICENSE: No such file or directory", true],
    ["Round the total", "grep: src/mm.js: No such file or directory", false],
    ["Save the total", "Error: ENOENT: no such file or directory, open '/tmp/x/total.json'", true],
    ["Round the total", "AssertionError: 3 != 4", true],
  ];
  for (const [claim, message, counts, place = "test_x.py:3"] of cases) {
    const run = { tail: message, report: { tests: [{ status: "failed", failure: { message, place } }] } };
    assert.equal(loadErrorOf(run, claim, (path) => path === "post.py", "/project") === undefined, counts, message);
  }
});

Deno.test("tests on literals alone are constant, and no others", async () => {
  const cases = [
    ["test_a.py", "def test_a():\n    assert False\n", true],
    ["a.test.js", 'test("a", () => { expect(1).toBe(2); throw new Error("no"); });', true],
    ["a_test.go", 'package a\nfunc TestA(t *testing.T) { t.Fatal("no") }', true],
    ["test_a.py", "def test_a():\n    assert fee(1) == 2\n", false],
    ["test_a.py", "def test_a():\n    assert post.CAP == 2\n", false],
    ["test_a.py", "def assert_bad(x):\n    assert not ok(x)\ndef test_a():\n    assert_bad('x')\n", false],
    ["a.test.js", 'test("a", () => { expect(fee(1)).toBe(2); });', false],
    ["a.test.js", 'test("a", check);', false],
  ];
  for (const [path, text, expected] of cases) assert.equal(await hasOnlyConstantTests(path, text), expected, text);
});

Deno.test("no claim or source can close the brief's fences", async () => {
  const text = fc.array(fc.constantFrom("`", "```", "~~~", "\n", "\r", "# ", "x", "\x1b[2J")).map((parts) =>
    parts.join("")
  );
  const outside = (brief) => micromark(brief).replace(/<pre>[^]*?<\/pre>/g, "");
  const facts = (words) => ({
    id: "T1",
    claim: words,
    context: [words],
    suite: words,
    source: [{ path: "a", before: "", after: `${words}x` }],
  });
  await fc.assert(
    fc.asyncProperty(text, (words) => {
      assert.equal(outside(briefOf(facts(words))), outside(briefOf(facts("plain"))));
      assert.ok(!briefOf(facts(words)).includes("\x1b"));
    }),
    fuzzing(60),
  );
});

Deno.test("whatever order a merge gives the records, a challenge stands as its latest run, and an edit shows", async () => {
  const terms = {
    item: "T1",
    command: "t",
    files: [{ path: "t.py", hash: "0123456789ab", executable: false }],
    earlier_waivers: [],
  };
  const value = { format: 1, id: challengeId(terms), ...terms };
  const runs = fc.array(fc.boolean(), { minLength: 1 }).chain((outcomes) => {
    const rows = outcomes.map((passed, at) => ({
      ...terms,
      challenge: value.id,
      passed,
      time: new Date(at * 1000).toISOString(),
    }));
    return fc.tuple(fc.constant(outcomes.at(-1)), fc.shuffledSubarray(rows, { minLength: rows.length }));
  });
  const edit = fc.tuple(fc.constantFrom(...Object.keys(value), "reviewer", "tests"), fc.jsonValue());
  await fc.assert(
    fc.asyncProperty(runs, edit, ([last, shuffled], [field, other]) => {
      const folded = foldChallenges([{ value, location: "c:1" }, { value, location: "c:2" }], shuffled);
      assert.deepEqual(folded.map((each) => [holdsItemOpen(each, []), each.recordProblem]), [[!last, undefined]]);
      if (JSON.stringify(other) === JSON.stringify(value[field])) return;
      try {
        assert.ok(
          foldChallenges([{ value: { ...value, [field]: other }, location: "c:1" }], shuffled)[0].recordProblem,
        );
      } catch (error) {
        assert.ok(error instanceof InputError && error.message.startsWith("c:1"), error);
      }
    }),
    fuzzing(100),
  );
});

Deno.test("status reads a waiver of a challenge as the gate does", () => {
  const failing = { id: "C-1", item: "T1", files: [{ path: "t/cap.py" }], runs: [{ passed: false }] };
  const isOpenAfter = (target, earlier = []) =>
    holdsItemOpen({ ...failing, earlier_waivers: earlier }, [
      { id: "D-1", question: "Asked?", resolution: "No", affects: [target], waives: ["challenge-fails"] },
    ]);
  for (const target of ["T1", "C-1", "t/cap.py", "./t/cap.py", "t\\cap.py"]) assert.ok(!isOpenAfter(target), target);
  assert.ok(isOpenAfter("T2"));
  assert.ok(isOpenAfter("T1", ["D-1"]));
});

Deno.test("a challenge that was stored in format 1 still has its id", () => {
  const value = JSON.parse(
    '{"format":1,"id":"C-6b04cb92","item":"T1","command":"python3 -m unittest test_cap","files":[{"path":"test_cap.py",' +
      '"hash":"99c56189d49a","executable":false}],"reviewer":"sh","tests":{"own":1,"skipped":0},"earlier_waivers":[]}',
  );
  assert.equal(foldChallenges([{ value, location: "c:1" }], [])[0].recordProblem, undefined);
  assert.throws(() => foldChallenges([{ value: { ...value, format: 2 }, location: "c:1" }], []), /version 2 is newer/);
});
