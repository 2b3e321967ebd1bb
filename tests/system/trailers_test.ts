import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { formatWaiver, parseWaiver, readTrailers, trailerValues } from "../../lib/trailers.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";

const CODES = new Set(["placeholder", "test-removed"]);
const parse = (text) => JSON.parse(JSON.stringify(parseWaiver(text, CODES)));

Deno.test("a waiver is read as people type it", () => {
  for (
    const [text, expected] of [
      ["a.md on purpose", { file: "a.md" }],
      ["pre-commit on purpose", { file: "pre-commit" }],
      ["placeholder ./src/a.js - on purpose", { code: "placeholder", file: "src/a.js" }],
      ["[Other-Code] src\\a.js: on purpose", { code: "other-code", file: "src/a.js" }],
      ["`my notes/a.md` on purpose", { file: "my notes/a.md" }],
      ["o'brien.md on purpose", { file: "o'brien.md" }],
      ["t.py::Cart::test_sum on purpose", { file: "t.py", test: "Cart::test_sum" }],
      ['"a b.js::adds two" on purpose', { file: "a b.js", test: "adds two" }],
      ["test-removed a.js::'adds two' on purpose", { code: "test-removed", file: "a.js", test: "adds two" }],
    ]
  ) assert.deepEqual(parse(text), { ...expected, reason: "on purpose" }, text);
});

Deno.test("a waiver with no file or no reason says so", () => {
  assert.deepEqual(
    ["", "placeholder", '"" why', "/ why", "a.md", "placeholder a.md -", '"a b.md why'].map((text) =>
      parse(text).problem
    ),
    [...Array(4).fill("it names no file"), ...Array(2).fill("it gives no reason"), "a quote is not closed"],
  );
});

Deno.test("a waiver that is written can be read back, whatever its names hold", async () => {
  const name = (marks) => fc.string({ unit: fc.constantFrom(..."abé_- '\"`,[", ...marks), minLength: 1 });
  const waiver = fc.record({
    code: fc.constantFrom(undefined, ...CODES),
    file: fc.array(name([]), { minLength: 1, maxLength: 3 }).map((parts) => `${parts.join("/")}.md`),
    test: fc.option(name(["\\", "::", "/"]), { nil: undefined }),
    reason: name([":"]).map((text) => `as ${text}.`),
  });
  await fc.assert(
    fc.property(waiver, fc.constantFrom("\n", "\r\n"), (written, end) => {
      const [value, ...others] = trailerValues(["Tidy", "", formatWaiver(written), "", "Thanks"].join(end));
      assert.deepEqual([parseWaiver(value, CODES), others], [{ ...written }, []]);
    }),
    fuzzing(500),
  );
});

Deno.test("whatever is typed is a problem, or a waiver with a file and a reason, with any line ends", async () => {
  const pieces = [..."a/. \"'`\\[]-:,\t", "::", "..", "\n", "\n  ", "a.md ", "placeholder ", "[x] ", "\nlc-waive: "];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }), (typed) => {
      const message = `Tidy\n\nLc-Waive: ${typed.join("")}`;
      const values = trailerValues(message);
      assert.deepEqual(trailerValues(message.replaceAll("\n", "\r\n")), values);
      assert.equal(values.length, message.match(/^lc-waive:/gim).length);
      for (const waiver of values.map(parse).filter(({ problem }) => !problem)) {
        assert.ok(waiver.file !== "" && waiver.reason.trim() !== "");
      }
    }),
    fuzzing(500),
  );
});

projectTest("trailers come from the branch's own commits, with their authors", async (p) => {
  await p.commit();
  const commit = (message) =>
    p.sh('git commit -q --allow-empty -m "$M" && git rev-parse HEAD', { env: { M: message } });
  const base = await commit("Old\n\nLc-Waive: old.md merged long ago");
  const id = await commit(
    "New\n\nlc-waive: a.md a reason\n  that wraps\nLc-Waive: b.md\n\nSay Lc-Waive: c.md to waive",
  );
  const { waivers, malformed } = await readTrailers(p.root, base, CODES);
  assert.deepEqual(waivers.map(({ file, reason, commit, author }) => [file, reason, commit, author]), [
    ["a.md", "a reason that wraps", id, "test <test@example.invalid>"],
  ]);
  assert.deepEqual(malformed.map(({ text, problem }) => [text, problem]), [["b.md", "it gives no reason"]]);
});
