// `deno run -A tests/report/screenshot.ts` takes docs/images/report.png again.
import { join } from "node:path";
import { renderReport } from "../../lib/report/render.ts";
import { withBrowser } from "../support/browser.ts";
import { REPOSITORY } from "../support/project.ts";
import { delivered } from "./results.ts";

await withBrowser(async (open) => {
  const page = await open(await renderReport(delivered(), "report.html", []), {
    viewport: { width: 960, height: 1140 },
  });
  await page.locator(".item > summary").first().click();
  await page.locator(".run > summary").first().click();
  await page.screenshot({ path: join(REPOSITORY, "docs/images/report.png") });
});
