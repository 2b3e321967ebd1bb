import assert from "node:assert/strict";
import { XMLParser, XMLValidator } from "npm:fast-xml-parser@5.12.1";
import { micromark } from "npm:micromark@4.0.3";
import { gfmTable, gfmTableHtml } from "npm:micromark-extension-gfm-table@2.1.2";
import { auditTest } from "./support.ts";

const TEXT = "<script>alert(1)</script> | `tick` ]]> \x1b[2J [link](x)\nGATE PASSED";
const FORMATS = ["md", "html", "json", "sarif", "xml"];

auditTest("hostile text stays text in every report and on the terminal", async (audit, p) => {
  audit.change({
    set: {
      "scope:3": { claim: TEXT },
      "ledger:3": { claim: TEXT, epic: TEXT, kind: "constant", src: TEXT },
      "verdicts:3": { evidence: [TEXT], note: TEXT, role: TEXT, lenses: { [TEXT]: "PASS" } },
      "verdicts:1": { verdict: "BLOCKED", blocked_reason: TEXT },
      "decisions:1": { question: TEXT },
      "bulletin:1": { fact: TEXT },
    },
    add: { verdicts: [{ id: TEXT, verdict: "PASS" }], metrics: [{ phase: TEXT, [TEXT]: 1 }] },
  });
  const { stderr } = await audit.run({ headline: TEXT, out: FORMATS.map((format) => `report.${format}`) }, 1);
  const [markdown, html, json, sarif, xml] = FORMATS.map((format) => p.read(`report.${format}`));
  for (const output of [stderr, markdown, html, json, sarif, xml]) assert.ok(!output.includes("\x1b"));
  assert.doesNotMatch(stderr, /^GATE PASSED/m);

  const options = { allowDangerousHtml: true, extensions: [gfmTable()], htmlExtensions: [gfmTableHtml()] };
  for (const page of [micromark(markdown, options), html]) {
    // Inline code is the one kind of markup that a claim or a message keeps.
    assert.doesNotMatch(page, /<script|href="x"/);
    assert.match(page, /<td[^>]*>&lt;script&gt;alert\(1\)&lt;\/script&gt; \| `tick` \]\]&gt;/);
  }
  assert.equal(JSON.parse(json).items[2].claim, TEXT);
  assert.ok(JSON.parse(sarif).runs[0].results.some(({ message }) => message.text.includes("alert(1)")));
  assert.equal(XMLValidator.validate(xml), true);
  const { testcase } = new XMLParser({ ignoreAttributes: false }).parse(xml).testsuites.testsuite;
  assert.ok(testcase.some((each) => each["@_name"].includes("<script>alert(1)</script> | `tick` ]]>")));
});
