// `LC_BIN=dist/lc deno run -A tests/report/screenshot.ts` takes docs/images/report.png again, from the tutorial's job.
import { join } from "node:path";
import { withBrowser } from "../support/browser.ts";
import { followPage } from "../support/pages.ts";
import { Project, REPOSITORY } from "../support/project.ts";

const p = new Project();
await followPage(p, "docs/tutorial.md");
await p.lc("gate", "--out", "../report.html", { cwd: "library" });
await withBrowser(async (open) => {
  const page = await open(p.read("report.html"), { viewport: { width: 960, height: 900 } });
  await page.locator(".item > summary").first().click();
  await page.screenshot({ path: join(REPOSITORY, "docs/images/report.png") });
});
Deno.removeSync(p.scratch, { recursive: true });
