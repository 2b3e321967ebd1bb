import assert from "node:assert/strict";
import { micromark } from "npm:micromark@4.0.3";
import { loadSchedule } from "../../lib/schedule/definition.ts";
import { loadHistory } from "../../lib/schedule/report/history.ts";
import { renderHistory } from "../../lib/schedule/report/render.ts";
import { browserTest, PHONE } from "../support/browser.ts";
import { Project, projectTest } from "../support/project.ts";
import { define, runHere } from "./support.ts";

const MARKUP = `<img src=x onerror=alert(1)> **b** [l](x) ${"long".repeat(40)}\x1b]0;title\x07`;
const lines = (...texts) => texts.map((text) => `a.py:1: ${text}\n`).join("");

/** Five runs with 2, 1, 4, a failure, and 3 findings open. */
async function history(p) {
  define(p, { owner: "<b>team</b>" });
  const reports = [lines("old", "flips"), lines("old"), lines("old", "flips", "x", "y"), "garbage"];
  for (const findings of [...reports, lines("old", "x", MARKUP)]) await runHere(p, findings);
}

const report = async (p, ...flags) => (await p.lc("schedule", "report", "weekly", ...flags)).stdout;
const render = (p, format) => renderHistory(loadHistory(loadSchedule(p.root, "weekly")), format);

projectTest("the text, Markdown and JSON reports tell the same story, and text stays text", async (p) => {
  await history(p);
  const text = await report(p);
  assert.match(
    text,
    /^weekly: 1 new · 2 fixed · 2 persisting\n[^]*flips \(was open 1 run.*; flaky\)[^]*old \(open 4 runs since \d{4}-\d\d-\d\d\)/,
  );
  assert.ok(!text.includes("\x1b"));
  await report(p, "--out", "audit.md");
  assert.match(p.read("audit.md"), /^# weekly: 1 new · 2 fixed · 2 persisting\n/);
  assert.doesNotMatch(micromark(p.read("audit.md"), { allowDangerousHtml: true }), /<(img|strong|a|b)\b/);
  assert.deepEqual(JSON.parse(await report(p, "--json")).runs.map(({ counts }) => counts.fixed), [
    0,
    1,
    0,
    0,
    2,
  ]);
  await report(p, "--out", "audit.pdf", { exits: 2 });

  await runHere(p, "garbage");
  assert.match(await render(p, "text"), /^weekly: FAILED[^]*those of run 5[^]*a\.py:1: old/);
});

browserTest("the HTML report charts the runs, fits a phone, and shows a finding as text", async (open) => {
  const p = new Project();
  try {
    await history(p);
    const html = await render(p, "html");
    for (const page of [await open(html), await open(html, { ...PHONE, colorScheme: "dark" })]) {
      const boxes = async (selector) =>
        Promise.all((await page.locator(selector).all()).map((one) => one.boundingBox()));
      const [two, one, four, three] = (await boxes("circle.open")).map(({ y }) => y);
      assert.ok(four < three && three < two && two < one);
      const ratio = async (selector) => (await boxes(selector)).map(({ height }) => Math.round(height / (one - two)));
      assert.deepEqual([await ratio("rect.new"), await ratio("rect.fixed")], [[3, 1], [1, 2]]);
      assert.equal(await page.locator("[data-run='4'] .failed").count(), 1);
      assert.match(await page.locator("#new").innerText(), /<img src=x onerror=alert\(1\)>/);
      assert.equal(await page.locator("img, b").count(), 0);
      assert.ok(await page.evaluate("document.documentElement.scrollWidth") <= page.viewportSize().width);
    }
  } finally {
    Deno.removeSync(p.scratch, { recursive: true });
  }
});
