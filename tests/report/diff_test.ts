import assert from "node:assert/strict";
import { micromark } from "npm:micromark@4.0.3";
import { Program } from "../../lib/code/program.ts";
import { diffView } from "../../lib/evidence/diff_view.ts";
import { markCode } from "../../lib/evidence/marked_code.ts";
import { renderReport } from "../../lib/report/render.ts";
import { browserTest, PHONE } from "../support/browser.ts";
import { delivered } from "./results.ts";

/** A report on a change in which T1 ran all but the lines that say `idle`. */
async function reportOn(path, before, after) {
  const programs = [await Program.of("post.js", after, before)];
  const coverage = ({ program, line }) =>
    program.line(line).includes("idle") ? { ran: false, by: [] } : { ran: true, by: ["T1"] };
  return renderReport(
    delivered(),
    path,
    [],
    () => diffView(programs, markCode(programs, [], "/marks").lines, coverage),
  );
}

const BEFORE = "function fee(grams) {\n  return 1;\n}\n";
const AFTER = `function fee(grams) {\n  if (grams > 9) {\n    idle("</span><b>\`\`\`${
  "w".repeat(200)
}");\n  }\n  return 2;\n}\n`;

Deno.test("in Markdown the lines that nothing runs come first, and code stays code", async () => {
  const report = await reportOn("r.md", BEFORE, AFTER);
  const [, first, whole] = report.split(/^## (?:Lines that nothing runs \(1\)|The change)$/m);
  assert.match(first, /^! not run +3 +idle/m);
  assert.doesNotMatch(first, /return 1/);
  assert.match(whole, /^- +return 1;\n\+ T1 +2 +if/m);
  assert.doesNotMatch(micromark(report, { allowDangerousHtml: true }), /<b>/);
});

Deno.test("a long change is cut, and the report says by how much", async () => {
  const report = await reportOn("r.md", "", Array.from({ length: 250 }, (_, n) => `send(${n});\n`).join(""));
  assert.match(report, /send\(199\);\n```\n\nAnd 50 more lines/);
});

browserTest("in HTML they come before the items, and fit a phone", async (open) => {
  const page = await open(await reportOn("r.html", BEFORE, AFTER), PHONE);
  assert.match(await page.locator("main").innerText(), /Lines that nothing runs 1[^]*\nItems\n/);
  assert.match(await page.locator("#not-run .line.warn").innerText(), /idle\("<\/span><b>/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});
