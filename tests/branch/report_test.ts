import assert from "node:assert/strict";
import { micromark } from "npm:micromark@4.0.3";
import { changedAssertions } from "../../lib/branch/changed_assertions.ts";
import { renderReport } from "../../lib/report/render.ts";
import { renderSarif } from "../../lib/report/sarif.ts";

const changesIn = (path, before, after, failed = []) =>
  changedAssertions([{ path, before, after }], (each) => each.includes("test"), failed);

Deno.test("an assertion that was moved or laid out anew has not changed, and one that is gone has", () => {
  const before = "expect(a(1)).toBe(2);\nexpect(a(2)).toBe(4);\n";
  assert.deepEqual(changesIn("a.test.js", before, "expect(\n  a(2),\n).toBe(4)\nexpect(a(1)).toBe(2)\n"), []);
  assert.deepEqual(changesIn("a.test.js", before, "expect(a(1)).toBe(2);\n"), [
    { location: "a.test.js:2", before: "expect(a(2)).toBe(4);", after: "" },
  ]);
});

Deno.test("an assertion that only grew has changed, and one that was put on one line has not", () => {
  assert.equal(changesIn("test_a.py", "assert a(1) == 2\n", "assert a(1) == 25\n").length, 1);
  assert.deepEqual(changesIn("test_a.py", "assert a(\n  1,\n) == 2\n", "assert a(1) == 2\n"), []);
});

Deno.test("a new test that follows a changed assertion is no part of it", () => {
  const [{ after }] = changesIn(
    "test_a.py",
    "def test_a():\n  assert a(1)\n",
    "def test_a():\n  assert a(2)\n\ndef test_b(): pass\n",
  );
  assert.equal(after, "assert a(2)");
});

Deno.test("a row of a table counts only where an old test of its file failed", () => {
  const edit = ["a_test.go", "cases := {\n\t{1, 2},\n}\n", "cases := {\n\t{1, 3},\n}\n"];
  assert.deepEqual(changesIn(...edit), []);
  assert.deepEqual(changesIn(...edit, [{ file: "a_test.go" }]), [
    { location: "a_test.go:2", before: "{1, 2},", after: "{1, 3}," },
  ]);
});

Deno.test("of a Rust source file, only the inline tests count", () => {
  const source = (n) => `fn a() { assert!(x > ${n}); }\n#[cfg(test)]\nmod t {\n    assert_eq!(a(), ${n});\n}\n`;
  assert.deepEqual(changesIn("src/a.rs", source(1), source(2)).map(({ location }) => location), ["src/a.rs:4"]);
});

Deno.test("SARIF paths start at the repository's root", () => {
  const findings = ["a.py:3", "../b.py"].map((location) => ({ code: "c", message: "", hint: "", location }));
  const { results } = JSON.parse(renderSarif({ findings, warnings: [], rules: [], prefix: "api/" })).runs[0];
  assert.deepEqual(results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri), [
    "api/a.py",
    "b.py",
  ]);
});

Deno.test("a user's text stays text in the reports of a branch", async () => {
  const text = "<img src=x> [a](b) ``` `";
  const result = {
    ...{ findings: [], warnings: [], items: [], checks: [], notes: [], time: "", verdict: "", exitLine: "" },
    headline: text,
    exceptions: [{ kind: "waiver", message: text }],
    ticks: [{ id: text, claim: text, src: text, state: "present" }],
    branch: {
      base: text,
      commit: "abc",
      changedAssertions: [{ location: text, before: `\`\`\`\n${text}`, after: text }],
    },
  };
  const pages = [
    await renderReport(result, "r.html", []),
    micromark(await renderReport(result, "r.md", []), { allowDangerousHtml: true }),
  ];
  for (const page of pages) assert.doesNotMatch(page, /<img|<a /);
});
