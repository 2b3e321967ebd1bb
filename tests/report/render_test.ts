import assert from "node:assert/strict";
import { join } from "node:path";
import { Ajv2020 } from "npm:ajv@8.20.0/dist/2020.js";
import { XMLParser, XMLValidator } from "npm:fast-xml-parser@5.12.1";
import { InputError } from "../../lib/errors.ts";
import { checkReportPath, renderReport, staleReport } from "../../lib/report/render.ts";
import { REPOSITORY } from "../support/project.ts";
import { bare, delivered, everything, HOSTILE, item, RULES, saturated } from "./results.ts";

const FORMATS = ["md", "html", "json", "sarif", "xml"];
const render = (result, format) => renderReport(result, `report.${format}`, RULES);
const sarifRun = async (result) => JSON.parse(await render(result, "sarif")).runs[0];
const headings = (markdown) => markdown.match(/^## .*/gm)?.map((line) => line.slice(3)) ?? [];

function parseSuite(xml) {
  assert.equal(XMLValidator.validate(xml), true);
  const options = { ignoreAttributes: false, attributeNamePrefix: "", htmlEntities: true };
  return new XMLParser({ ...options, isArray: (name) => name === "testcase" }).parse(xml).testsuites
    .testsuite;
}

/** The documented schema, tightened so that a field it does not describe fails too. */
function conforms(json) {
  const text = Deno.readTextFileSync(join(REPOSITORY, "docs/schemas/gate.schema.json"));
  const schema = JSON.parse(
    text,
    (_, value) => value?.required ? { ...value, additionalProperties: false } : value,
  );
  return new Ajv2020().validate(schema, JSON.parse(json));
}

Deno.test("the extension picks the format, in any letter case", async () => {
  assert.match(await renderReport(bare(), "a.b/REPORT.HTML", []), /^<!doctype html>/);
  for (const path of ["report.txt", "report", "a.md/report", ".md"]) {
    assert.throws(() => checkReportPath(path), InputError);
  }
});

Deno.test("every format says what the gate said", async () => {
  for (const format of FORMATS) {
    assert.match(await render(everything(), format), /NOT DELIVERED/, format);
    assert.match(await render(delivered(), format), /DELIVERED/, format);
    assert.doesNotMatch(await render(delivered(), format), /NOT DELIVERED/, format);
  }
});

Deno.test("no format passes on a control character", async () => {
  for (const format of FORMATS) {
    // deno-lint-ignore no-control-regex
    assert.doesNotMatch(await render(saturated(HOSTILE), format), /[\x00\x1b\x9b\u202e]/, format);
  }
});

Deno.test("a stale report gives its reason, and never looks like a pass", async () => {
  const stale = (format) => staleReport(`report.${format}`, 'verdicts.jsonl:3: unknown verdict "DELIVERED"');
  for (const format of FORMATS) {
    assert.match(await stale(format), /verdicts\.jsonl:3/, format);
    assert.doesNotMatch(await stale(format), /DELIVERED/, format);
  }
  assert.ok(conforms(await stale("json")));
  assert.equal(JSON.parse(await stale("json")).passed, false);
  const [run] = JSON.parse(await stale("sarif")).runs;
  assert.deepEqual([run.results, run.invocations[0].executionSuccessful], [undefined, false]);
  assert.ok(parseSuite(await stale("xml")).testcase[0].error);
});

Deno.test("Markdown has its sections in order, and leaves out the empty ones", async () => {
  assert.deepEqual(headings(await render(everything(), "md")), [
    "Findings (3)",
    "Exceptions (1)",
    "Warnings (1)",
    "Failed (1)",
    "Partial (1)",
    "Blocked (1)",
    "Not accepted (1)",
    "Open (1)",
    "Passed (6)",
    "Oracle and suite runs (1)",
    "Coverage by section",
    "Constants",
    "Raised verdicts",
    "Decisions to ratify",
    "Ticked in the source, but not verified",
    "Board",
    "Bulletins",
    "Forced releases",
    "Notes (2)",
    "Process summary",
  ]);
  assert.deepEqual(headings(await render(bare(), "md")), []);
});

Deno.test("Markdown gives a passed item's proof and fix, and counts each group", async () => {
  const markdown = await render(everything(), "md");
  assert.ok(markdown.includes(
    "- **T2** Tax is added after discounts\n  - Proof: `pytest -q tests/test_cart.py::test_tax_last`\n" +
      "  - Basis: seen to fail, then to pass\n  - Fix: `shop/cart.py:31`\n",
  ));
  assert.ok(
    markdown.includes("| Section | Items | Passed | Open | Not accepted | Blocked | Partial | Failed |"),
  );
  assert.ok(markdown.includes("| Refunds | 2 | 0 | 0 | 1 | 0 | 0 | 1 |"));
  assert.ok(markdown.includes("| T1, tests/test_cart.py::test_lines |"), "a test's name can be searched for");
});

Deno.test("notes are linked from the report's own folder", async () => {
  const markdown = await renderReport(everything(), ".claude/loops/checkout/REPORT.md", []);
  assert.ok(markdown.includes("- [findings/tax (draft).md](findings/tax%20%28draft%29.md)"));
  const html = await renderReport(
    bare({ notes: ["javascript:x.md"] }),
    join(Deno.cwd(), "out/report.html"),
    [],
  );
  assert.ok(html.includes('href="../javascript%3Ax.md"'));
});

Deno.test("JSON is the result itself, and conforms to its schema", async () => {
  for (const result of [bare(), delivered(), everything(), saturated(HOSTILE)]) {
    const json = await render(result, "json");
    assert.deepEqual(JSON.parse(json), result);
    assert.ok(conforms(json));
  }
  assert.ok(!conforms(JSON.stringify(bare({ items: [item("T1", "A claim", { verdict: "DONE" })] }))));
});

Deno.test("SARIF gives every result a rule, a level and a place", async () => {
  const { results, tool, invocations } = await sarifRun(everything());
  const described = results.map(({ ruleId, ruleIndex, level, locations: [{ physicalLocation }] }) => {
    assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    return [level, ruleId, physicalLocation.artifactLocation.uri, physicalLocation.region.startLine].join(
      " ",
    );
  });
  assert.deepEqual(described, [
    "error proof-cannot-fail tests/test%20cart.py 40",
    "error no-verdict docs/checkout.md 20",
    "error too-many-blocked .claude/loops/checkout/contract.jsonc 1",
    "warning fault-survived docs/checkout.md 12",
  ]);
  assert.equal(tool.driver.rules[results[0].ruleIndex].shortDescription.text, RULES[0].summary);
  assert.equal(invocations[0].executionSuccessful, true);
  assert.deepEqual((await sarifRun(delivered())).results, []);
});

Deno.test("SARIF fingerprints are distinct, and survive a moved line", async () => {
  const prints = async (...locations) => {
    const findings = locations.map((location) => ({
      code: "x",
      id: "T1",
      message: "Wrong",
      hint: "",
      location,
    }));
    return (await sarifRun(bare({ findings }))).results.map((result) => result.partialFingerprints["lcFinding/v1"]);
  };
  assert.equal(new Set(await prints("a.py:1", "a.py:2", "b.py:1")).size, 3);
  assert.deepEqual(await prints("a.py:1"), await prints("a.py:9"));
});

Deno.test("SARIF stays within what GitHub takes, and says so", async () => {
  const run = await sarifRun(bare({ findings: Array(25_002).fill(everything().findings[2]) }));
  assert.equal(run.results.length, 25_000);
  assert.match(run.invocations[0].toolExecutionNotifications[0].message.text, /2 more results/);
});

Deno.test("JUnit fails exactly what has a finding, and passes only what passed", async () => {
  const suite = parseSuite(await render(everything(), "xml"));
  const byState = Object.groupBy(
    suite.testcase,
    (test) => test.failure ? "failed" : test.skipped ? "skipped" : "passed",
  );
  const names = (state) => byState[state].map(({ name }) => name).join(" ");
  assert.deepEqual(["failed", "skipped", "passed"].map(names), [
    "T6 T10 too-many-blocked",
    "T7 T8 T9",
    "T1 T2 T3 T4 T5 T11",
  ]);
  assert.deepEqual([suite.tests, suite.failures, suite.skipped], ["12", "3", "3"]);
  assert.deepEqual(parseSuite(await render(bare(), "xml")).testcase, [{
    classname: "lc gate",
    name: "lc gate",
  }]);
});

Deno.test("JUnit keeps a user's text as text", async () => {
  const text = `<script>a</script> & "b" 'c'\n]]> <!-- d`;
  const [first] = parseSuite(await render(saturated(text), "xml")).testcase;
  assert.deepEqual([first.name, first.failure.message], [text, text]);
  parseSuite(await render(saturated(HOSTILE), "xml"));
});
