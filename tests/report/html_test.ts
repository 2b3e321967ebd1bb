import assert from "node:assert/strict";
import { renderReport, staleReport } from "../../lib/report/render.ts";
import { printable } from "../../lib/words.ts";
import { browserTest, PHONE } from "../support/browser.ts";
import { everything, HOSTILE, saturated } from "./results.ts";

const html = (result) => renderReport(result, "report.html", []);
const shownIds = (page) => page.locator(".item:visible .claim b").allTextContents();
const style = (page, selector, name) =>
  page.locator(selector).first().evaluate((element, name) => getComputedStyle(element)[name], name);

browserTest(
  "with scripts off, the page leads with the verdict, filters its rows and folds output open",
  async (open) => {
    const page = await open(await html(everything()), { javaScriptEnabled: false });
    assert.match(await page.locator("body").innerText(), /^NOT DELIVERED/);
    assert.equal(
      await page.locator(".coverage li", { hasText: "Shipping" }).getByRole("img").getAttribute("aria-label"),
      "1 passed, 1 partial, 1 blocked",
    );
    assert.equal((await shownIds(page)).join(" "), "T7 T8 T9 T6 T10 T1 T2 T3 T4 T5 T11");
    await page.getByRole("radio", { name: "Not accepted" }).check();
    assert.deepEqual(await shownIds(page), ["T6"]);
    await page.getByRole("radio", { name: "Passed" }).check();
    assert.equal((await shownIds(page)).join(" "), "T1 T2 T3 T4 T5 T11");

    const row = page.locator(".item.passed").first();
    assert.deepEqual(await row.locator(".marks .mark").allTextContents(), [
      "✓ red",
      "✓ green",
      "✓ head",
      "✓ base",
    ]);
    await row.locator(".claim").click();
    assert.equal(await row.locator(".run pre:visible").count(), 0);
    await row.getByText("Before the change").click();
    assert.match(await row.locator(".run pre:visible").innerText(), /AssertionError/);
  },
);

browserTest("the page follows light and dark, and fits a phone with everything open", async (open) => {
  const page = await open(await html(everything()));
  const brightness = async (name) => parseInt((await style(page, "body", name)).slice("rgb(".length));
  assert.ok(await brightness("backgroundColor") > 200 && await brightness("color") < 50);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok(await brightness("backgroundColor") < 50 && await brightness("color") > 200);

  for (const result of [everything(), saturated("w".repeat(200))]) {
    const phone = await open((await html(result)).replaceAll("<details", "<details open"), PHONE);
    const tooWide = await phone.locator("main *").evaluateAll(
      (elements, width) => elements.filter((element) => element.getBoundingClientRect().right > width).length,
      PHONE.viewport.width,
    );
    assert.equal(tooWide, 0);
  }
});

browserTest("a user's text stays text in the page", async (open) => {
  const elements = (page) => page.locator("*:not(code)").evaluateAll((all) => all.map(({ tagName }) => tagName));
  const page = await open(await html(saturated(HOSTILE)));
  assert.deepEqual(await elements(page), await elements(await open(await html(saturated("plain")))));
  assert.equal(await page.locator("h1").textContent(), printable(HOSTILE));
  const stale = await open(await staleReport("report.html", HOSTILE));
  assert.equal(await stale.locator("pre").textContent(), printable(HOSTILE));
});
